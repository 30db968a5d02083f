/* Linked into gridsolve-faulty, between the program's own objects and the allocator.
 *
 * FAULT_COUNTDOWN names a file that holds one int, shared with the test. Every allocation counts
 * it down, and the one that takes it from 1 to 0 fails.
 */
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static atomic_int *countdown;

__attribute__((constructor)) static void share_countdown(void) {
    const char *path = getenv("FAULT_COUNTDOWN");
    int file = path ? open(path, O_RDWR) : -1;
    countdown = mmap(NULL, sizeof *countdown, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (countdown == MAP_FAILED) {
        abort();
    }
    close(file);
}

static bool fails(void) {
    return atomic_fetch_sub(countdown, 1) == 1;
}

/* The names that the linker's --wrap uses. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *faulty_malloc(size_t size) __asm__("__wrap_malloc");
void *faulty_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *faulty_realloc(void *block, size_t size) __asm__("__wrap_realloc");

void *faulty_malloc(size_t size) {
    return fails() ? NULL : real_malloc(size);
}

void *faulty_calloc(size_t count, size_t size) {
    return fails() ? NULL : real_calloc(count, size);
}

void *faulty_realloc(void *block, size_t size) {
    return fails() ? NULL : real_realloc(block, size);
}
