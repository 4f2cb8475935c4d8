#include "host/desktop/download.h"

#include "base/builder.h"
#include "format/paths.h"
#include "format/reader.h"

#include <curl/curl.h>
#include <string.h>
#include <strings.h>

enum { PATIENCE_SECONDS = 30, MOST_REDIRECTS = 10 };

typedef struct download {
    mote_output output; /* feeds the reader */
    mote_context *context;
    mote_load_desc caller;
    mote_sink *sink;
    mote_reader *reader;
    CURL *main;
    char *base; /* the main file's URL, after any redirects */
} download;

typedef struct transfer {
    const download *owner;
    mote_output *output;
    mote_error failure;
} transfer;

bool mote_is_url(const char *name) {
    return strncasecmp(name, "http://", 7) == 0 || strncasecmp(name, "https://", 8) == 0;
}

static size_t receive(char *bytes, size_t one, size_t size, void *user) {
    transfer *self = user;
    return self->output->write(self->output, bytes, size * one, &self->failure) ? size : 0;
}

static int ask_to_go_on(void *user, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d) {
    (void)a, (void)b, (void)c, (void)d;
    transfer *self = user;
    const mote_load_desc *caller = &self->owner->caller;
    if (!caller->progress || caller->progress(caller->user, 0)) return 0;
    mote_error_set(&self->failure, MOTE_CANCELLED, "cancelled");
    return 1;
}

static bool perform(const download *self, CURL *curl, const char *url, mote_output *output,
                    mote_error *error) {
    if (!curl) return MOTE_FAIL(error, MOTE_OUT_OF_MEMORY, "libcurl could not be started");
    transfer state = {self, output, {0}};
    char reason[CURL_ERROR_SIZE] = "";
    curl_easy_setopt(curl, CURLOPT_URL, url);
#if LIBCURL_VERSION_NUM >= 0x075500
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "mote/" MOTE_VERSION);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)PATIENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)PATIENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, reason);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &state);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, ask_to_go_on);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &state);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    const CURLcode code = curl_easy_perform(curl);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, NULL);
    if (code == CURLE_OK) return true;
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    if (state.failure.status != MOTE_OK)
        return MOTE_FAIL(error, state.failure.status, "%s", state.failure.message);
    if (status == 404) return MOTE_FAIL(error, MOTE_IO, "there is no such file (404)");
    if (status >= 400) return MOTE_FAIL(error, MOTE_IO, "the server answered %ld", status);
    return MOTE_FAIL(error, MOTE_IO, "%s", reason[0] ? reason : curl_easy_strerror(code));
}

/* The query goes along, since it often holds the key to the whole folder. */
static void put_url_beside(mote_builder *url, const char *base, const char *path) {
    const size_t path_end = strcspn(base, "?#");
    size_t folder = path_end;
    while (base[folder - 1] != '/') {
        folder--;
    }
    mote_put(url, base, folder);
    for (const char *at = path; *at; at++) {
        const bool is_plain =
            strchr("/.-_", *at) || (unsigned)((*at | 32) - 'a') < 26 || (unsigned)(*at - '0') < 10;
        mote_put_text(url, is_plain ? "%c" : "%%%02X", (unsigned char)*at);
    }
    mote_put(url, base + path_end, strcspn(base + path_end, "#"));
    mote_put(url, "", 1);
}

static bool fetch(void *user, const mote_request *request, mote_output *output, mote_error *error) {
    const download *self = user;
    mote_builder url = mote_builder_make(self->context), file = mote_builder_make(self->context);
    put_url_beside(&url, self->base, request->path);
    CURL *curl = curl_easy_init();
    const bool fetched = mote_builder_check(&url, error) &&
                         perform(self, curl, (char *)url.buffer.bytes, &file.output, error) &&
                         mote_answer_request(request, &file.buffer, output, error);
    curl_easy_cleanup(curl);
    mote_builder_free(&url);
    mote_builder_free(&file);
    return fetched;
}

static void warn(void *user, const char *message) {
    const mote_load_desc *caller = &((download *)user)->caller;
    if (caller->warn) caller->warn(caller->user, message);
}

/* The length may count encoded bytes, so only the progress relies on it. */
static bool progress(void *user, float of_splats) {
    const download *self = user;
    curl_off_t length = 0, received = 0;
    curl_easy_getinfo(self->main, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    curl_easy_getinfo(self->main, CURLINFO_SIZE_DOWNLOAD_T, &received);
    const float of_bytes = length > 0 ? (float)received / (float)length / 2 : of_splats;
    const mote_load_desc *caller = &self->caller;
    return !caller->progress || caller->progress(caller->user, fminf(of_splats + of_bytes, 1));
}

static bool start_reader(download *self, mote_error *error) {
    char *base = NULL;
    curl_easy_getinfo(self->main, CURLINFO_EFFECTIVE_URL, &base);
    mote_load_desc desc = self->caller;
    desc.warn = warn;
    desc.progress = progress;
    desc.fetch = fetch;
    desc.user = self;
    desc.name = self->base =
        mote_copy_text(self->context, base, error); /* chunks are named after it */
    return self->base &&
           (self->reader = mote_reader_create(self->context, &desc, self->sink, error));
}

static bool feed(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    download *self = (download *)output;
    return (self->reader || start_reader(self, error)) &&
           mote_reader_feed(self->reader, bytes, size, error);
}

bool mote_read_url(mote_context *context, const char *url, const mote_load_desc *desc,
                   mote_sink *sink, mote_error *error) {
    download self = {{feed, NULL}, context, *desc, sink, NULL, curl_easy_init(), NULL};
    const bool done = perform(&self, self.main, url, &self.output, error) &&
                      (self.reader || start_reader(&self, error)) &&
                      mote_reader_finish(self.reader, error);
    mote_reader_destroy(self.reader);
    mote_free(context, self.base);
    curl_easy_cleanup(self.main);
    return done;
}
