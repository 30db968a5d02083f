#include "server/system/resident.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int resident_open(void) {
    return open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
}

/* The file's second number is the resident pages. */
static size_t resident_bytes(int descriptor) {
    char line[64] = "";
    if (pread(descriptor, line, sizeof line - 1, 0) <= 0) {
        return 0;
    }
    return strtoull(line + strcspn(line, " "), NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

void resident_trim(int descriptor, size_t limit) {
    if (resident_bytes(descriptor) > limit) {
#ifdef __GLIBC__
        malloc_trim(0);
#endif
    }
}
