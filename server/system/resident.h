/* Keeps freed memory from adding to the cap.
 *
 * The allocator keeps the holes between blocks resident. A larger block cannot use them, so holes
 * and blocks together can come to nearly twice the bytes held.
 */
#ifndef GRIDSOLVE_SERVER_SYSTEM_RESIDENT_H
#define GRIDSOLVE_SERVER_SYSTEM_RESIDENT_H

#include <stddef.h>

/* A descriptor for resident_trim, which the caller closes. -1 where there is no /proc. */
int resident_open(void);

/* Gives freed pages back to the system if the process has more than `limit` bytes resident. */
void resident_trim(int descriptor, size_t limit);

#endif
