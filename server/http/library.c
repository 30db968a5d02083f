#include "server/http/library.h"

#include <dlfcn.h>
#include <stdio.h>

struct library mhd;

#define LOAD(name) loaded = loaded && (*(void **)&mhd.name = dlsym(handle, "MHD_" #name));

bool library_load(void) {
    void *handle = dlopen("libmicrohttpd.so.12", RTLD_NOW);
    bool loaded = handle != NULL;
    LIBRARY_FUNCTIONS(LOAD)
    if (!loaded) {
        fprintf(stderr, "gridsolve: cannot start: %s\n", dlerror());
    }
    return loaded;
}
