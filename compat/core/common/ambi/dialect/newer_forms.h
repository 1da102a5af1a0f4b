/* CUDA 13's forms of the calls that took a device's number, or no edge data, in terms of the older ones.
 * AMBI_FORM(name) gives a name the prefix of the API that is being extended. */
#pragma once

namespace ambi {

struct GraphEdgeData; /* never complete: only the default edge, a null pointer, can be passed */

inline int deviceAt(AMBI_FORM(MemLocation) location) {
    return location.type == AMBI_FORM(MemLocationTypeDevice) ? location.id : AMBI_FORM(CpuDeviceId);
}

} // namespace ambi

/* These two are templates, so that the vendor's own overload wins where there is one. */
template <class = void>
AMBI_FORM(Error_t)
AMBI_FORM(MemPrefetchAsync)(const void *pointer, size_t bytes, AMBI_FORM(MemLocation) location, unsigned,
                            AMBI_FORM(Stream_t) stream = nullptr) {
    return AMBI_FORM(MemPrefetchAsync)(pointer, bytes, ambi::deviceAt(location), stream);
}

template <class = void>
AMBI_FORM(Error_t)
AMBI_FORM(MemAdvise)(const void *pointer, size_t bytes, AMBI_FORM(MemoryAdvise) advice,
                     AMBI_FORM(MemLocation) location) {
    return AMBI_FORM(MemAdvise)(pointer, bytes, advice, ambi::deviceAt(location));
}

inline AMBI_FORM(Error_t)
    AMBI_FORM(GraphAddDependencies)(AMBI_FORM(Graph_t) graph, const AMBI_FORM(GraphNode_t) * from,
                                    const AMBI_FORM(GraphNode_t) * to, const ambi::GraphEdgeData *, size_t count) {
    return AMBI_FORM(GraphAddDependencies)(graph, from, to, count);
}

inline AMBI_FORM(Error_t) AMBI_FORM(GraphGetEdges)(AMBI_FORM(Graph_t) graph, AMBI_FORM(GraphNode_t) * from,
                                                   AMBI_FORM(GraphNode_t) * to, ambi::GraphEdgeData *, size_t *count) {
    return AMBI_FORM(GraphGetEdges)(graph, from, to, count);
}

inline AMBI_FORM(Error_t)
    AMBI_FORM(StreamGetCaptureInfo)(AMBI_FORM(Stream_t) stream, AMBI_FORM(StreamCaptureStatus) * status,
                                    unsigned long long *id, AMBI_FORM(Graph_t) * graph,
                                    const AMBI_FORM(GraphNode_t) * *last, const ambi::GraphEdgeData **, size_t *count) {
    return AMBI_FORM(StreamGetCaptureInfo)(stream, status, id, graph, last, count);
}

#undef AMBI_FORM
