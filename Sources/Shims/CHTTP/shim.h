// libmicrohttpd, and its one function that Swift cannot call because it is variadic.
#ifndef BIPACK_CHTTP_SHIM_H
#define BIPACK_CHTTP_SHIM_H

#include <microhttpd.h>

static const uint64_t BIPACK_HTTP_SIZE_UNKNOWN = MHD_SIZE_UNKNOWN;

// Swift's names for these depend on the library's version.
static const enum MHD_Result BIPACK_HTTP_GO_ON = MHD_YES;
static const enum MHD_Result BIPACK_HTTP_CLOSE = MHD_NO;
static const enum MHD_ValueKind BIPACK_HTTP_HEADER = MHD_HEADER_KIND;
static const enum MHD_ValueKind BIPACK_HTTP_QUERY = MHD_GET_ARGUMENT_KIND;
static const enum MHD_ResponseMemoryMode BIPACK_HTTP_COPY = MHD_RESPMEM_MUST_COPY;

/// Serves a socket that listens already, with a thread for each connection. `context` goes to `answer`.
static inline struct MHD_Daemon *bipack_http_start(int socket, unsigned connections, unsigned idleSeconds,
                                                   MHD_AccessHandlerCallback answer,
                                                   MHD_RequestCompletedCallback completed, void *context) {
    return MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_POLL, 0, NULL,
                            NULL, answer, context, MHD_OPTION_LISTEN_SOCKET, socket, MHD_OPTION_CONNECTION_LIMIT,
                            connections, MHD_OPTION_CONNECTION_TIMEOUT, idleSeconds,
                            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)1 << 18, MHD_OPTION_NOTIFY_COMPLETED,
                            completed, NULL, MHD_OPTION_END);
}

#endif
