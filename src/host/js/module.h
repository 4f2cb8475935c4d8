/* What every WebAssembly module of the JavaScript API has. web/wasm/ declares the exports. */
#ifndef MOTE_HOST_JS_MODULE_H
#define MOTE_HOST_JS_MODULE_H

#include <mote/context.h>

/* A worker's module has no glue, and takes its hooks as imports. The renderer's are in imports.js.
 */
#define MOTE_JS_IMPORT(name) __attribute__((import_module("hooks"), import_name(#name)))

/* A module is one program, with one context and one place for errors. */
extern mote_context *mote_js_context;
extern mote_error mote_js_failure;

/* Returns the place for errors, or NULL. */
mote_error *mote_js_start(int threads);

#endif
