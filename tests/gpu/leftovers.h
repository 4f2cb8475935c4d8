/* What GL and the system say is still alive. */
#ifndef MOTE_TEST_LEFTOVERS_H
#define MOTE_TEST_LEFTOVERS_H

int live_gl_objects(void);

/* Leaves out the driver's threads. It is 0 where there is no /proc, as in a browser. */
int live_threads(void);

/* A thread that has been joined stays listed for a moment. */
void check_threads_fall_to(int count);

#endif
