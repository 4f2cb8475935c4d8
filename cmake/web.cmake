# The web host and the site.
