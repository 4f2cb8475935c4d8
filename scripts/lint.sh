# Lint and format.
