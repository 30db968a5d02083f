#include "api/endpoint.h"

const struct endpoint *const ENDPOINTS[] = {
    &LIGHTS_ENDPOINT,
    &TOGGLE_ENDPOINT,
    &CCTV_ENDPOINT,
};
