/* Texture and surface references, which CUDA 12 removed, over the dialect's objects. A reference is a __device__
 * variable that holds an object's handle. The host's copy of that variable holds the sampling fields, and setting one
 * changes the bound object too, since a launch obeys the fields as they then are.
 *
 * No constructor runs for such a variable, and the host's copy starts as zeros. */
#pragma once

#include <type_traits>

#ifdef AMBI_DIALECT_HIP
#define AMBI_VENDOR(name) hip##name
#else
#define AMBI_VENDOR(name) cuda##name
#endif

#if defined(AMBI_DIALECT_HIP) || defined(AMBI_POSES_AS_CUDA)
#define AMBI_HAS_OWN_IMAGES 1
enum {
    AMBI_VENDOR(TextureType1D) = 1,
    AMBI_VENDOR(TextureType2D),
    AMBI_VENDOR(TextureType3D),
    AMBI_VENDOR(TextureType1DLayered) = 0xf1,
    AMBI_VENDOR(TextureType2DLayered),
    AMBI_VENDOR(SurfaceType1D) = 1,
    AMBI_VENDOR(SurfaceType2D),
    AMBI_VENDOR(SurfaceType3D),
    AMBI_VENDOR(SurfaceType1DLayered) = 0xf1,
    AMBI_VENDOR(SurfaceType2DLayered)
};
#else
#define AMBI_HAS_OWN_IMAGES 0
#endif

namespace ambi::references {

using Status = AMBI_VENDOR(Error_t);
using Handle = AMBI_VENDOR(TextureObject_t); /* a surface's is of the same type */
using Array = AMBI_VENDOR(Array_t);
using ConstArray = AMBI_VENDOR(Array_const_t);
using Format = AMBI_VENDOR(ChannelFormatDesc);
using Resource = AMBI_VENDOR(ResourceDesc);
using Sampling = AMBI_VENDOR(TextureDesc);
using AddressMode = AMBI_VENDOR(TextureAddressMode);
using FilterMode = AMBI_VENDOR(TextureFilterMode);
using ReadMode = AMBI_VENDOR(TextureReadMode);

constexpr Status success = AMBI_VENDOR(Success);

/* NVIDIA's texture unit wants linear memory to start at such a multiple, and reads no more texels than this. */
constexpr size_t startAlignment = AMBI_HAS_OWN_IMAGES ? 1 : 512, mostLinearTexels = size_t{1} << 27;

/* The handle that the current device's kernels see, which is at the start of every reference. */
template <class Reference> Status readHandle(const Reference &reference, Handle &handle) {
    return AMBI_VENDOR(MemcpyFromSymbol)(&handle, reference, sizeof handle);
}

/* Kernels that are already enqueued, in any stream, keep the object that they were launched with. */
template <class Reference> Status replaceHandle(const Reference &reference, Handle handle) {
    Handle old{};
    Status status = AMBI_VENDOR(DeviceSynchronize)();
    if (status == success) status = readHandle(reference, old);
    if (status == success) status = AMBI_VENDOR(MemcpyToSymbol)(reference, &handle, sizeof handle);
    if (status == success) status = AMBI_VENDOR(DeviceSynchronize)();
    const Handle unused = status == success ? old : handle;
    if (unused) (void)Reference::destroy(unused);
    return status;
}

inline Resource resourceOf(ConstArray array) {
    Resource resource{};
    resource.resType = AMBI_VENDOR(ResourceTypeArray);
    resource.res.array.array = const_cast<Array>(array);
    return resource;
}

template <class Texture> Status bind(const Texture &texture, const Resource &resource) {
    const Sampling sampling = texture.samplingFor(resource);
    Handle handle{};
    const Status status = AMBI_VENDOR(CreateTextureObject)(&handle, &resource, &sampling, nullptr);
    return status == success ? replaceHandle(texture, handle) : status;
}

/* The memory may have been freed since it was bound, which is no error until a kernel reads it. */
template <class Texture> void resample(const Texture &texture) {
    Handle handle{};
    Resource resource{};
    if (readHandle(texture, handle) != success || !handle) return;
    if (AMBI_VENDOR(GetTextureObjectResourceDesc)(&resource, handle) != success) return;
#if AMBI_HAS_OWN_IMAGES
    const Sampling sampling = texture.samplingFor(resource);
    (void)ambiSetImageSampling(bitCast<ambiImage_t>(handle), &sampling);
#else
    const bool hadError = cudaPeekAtLastError() != success;
    if (bind(texture, resource) == success) return;
    (void)replaceHandle(texture, Handle{});
    if (!hadError) (void)cudaGetLastError();
#endif
}

/* A sampling field, which the program reads and sets as a Value. It holds its difference from `initial`. */
template <class Texture, class Value, int initial> class Field {
  public:
    Field(const Texture &owner, int &word) : texture(owner), difference(word) {}

    operator Value() const { return (Value)(difference ^ initial); }

    /* NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment): the value is passed on */
    Value operator=(const Field &other) { return *this = (Value)other; }
    Value operator=(Value value) {
        if (value == (Value) * this) return value;
        (void)AMBI_VENDOR(DeviceSynchronize)();
        difference = (int)value ^ initial;
        resample(texture);
        return value;
    }
    /* NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment) */

  private:
    const Texture &texture;
    int &difference;
};

/* A member of a texture for `count` such fields, which lies `offset` bytes into it. */
template <class Texture, class Value, int initial, size_t offset, int count = 1> struct Fields {
    int differences[count];

    Field<Texture, Value, initial> operator[](int index) {
        return {*reinterpret_cast<const Texture *>((const char *)this - offset), differences[index]};
    }
    Value operator[](int index) const { return (Value)(differences[index] ^ initial); }

    operator Value() const { return (*this)[0]; }
    /* NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment) */
    Value operator=(Value value) { return (*this)[0] = value; }
    Value operator=(const Fields &other) { return *this = (Value)other; }
    /* NOLINTEND(misc-unconventional-assign-operator, bugprone-unhandled-self-assignment) */
    Fields() = default;
    Fields(const Fields &) = default;
};

/* A texture's channelDesc, which is T's own until the program sets it. */
template <class T> struct FormatField {
    Format given;

    const Format *operator&() const {
        static const Format own = AMBI_VENDOR(CreateChannelDesc)<T>();
        return given.x ? &given : &own;
    }
    operator const Format &() const { return *operator&(); }
    FormatField &operator=(const Format &format) {
        given = format;
        return *this;
    }
};

/* What a fetch gives: the texel's type, or floats of as many channels. */
template <class T, class = void> struct Normalized { using Type = float; };
template <class T> struct Normalized<T, decltype(void(sizeof(T::y)))> {
    using Type = std::conditional_t<sizeof(T) == 2 * sizeof(T::y), float2, float4>;
};
template <class T, ReadMode mode>
using Fetched = std::conditional_t<mode == AMBI_VENDOR(ReadModeElementType), T, typename Normalized<T>::Type>;

} // namespace ambi::references

/* The macros of reference_keywords.h give these two their names. */
template <class T, int shape = 1, ambi::references::ReadMode mode = AMBI_VENDOR(ReadModeElementType)>
struct ambi_texture {
    using Handle = ambi::references::Handle;
    template <class Value, int initial, int word, int count = 1>
    using Fields = ambi::references::Fields<ambi_texture, Value, initial, sizeof(Handle) + word * sizeof(int), count>;

    Handle handle;
    Fields<int, 0, 0> normalized;
    Fields<ambi::references::FilterMode, AMBI_VENDOR(FilterModePoint), 1> filterMode;
    Fields<ambi::references::AddressMode, AMBI_VENDOR(AddressModeClamp), 2, 3> addressMode;
    ambi::references::FormatField<T> channelDesc;

    /* Linear memory has no modes. */
    ambi::references::Sampling samplingFor(const ambi::references::Resource &resource) const {
        ambi::references::Sampling sampling{};
        sampling.readMode = mode;
        if (resource.resType == AMBI_VENDOR(ResourceTypeLinear)) return sampling;
        sampling.normalizedCoords = normalized;
        sampling.filterMode = filterMode;
        for (int axis = 0; axis < 3; axis++) sampling.addressMode[axis] = addressMode[axis];
        return sampling;
    }

    static ambi::references::Status destroy(Handle unused) { return AMBI_VENDOR(DestroyTextureObject)(unused); }
};

template <class T, int shape = 1> struct ambi_surface {
    ambi::references::Handle handle;

    static auto destroy(ambi::references::Handle unused) { return AMBI_VENDOR(DestroySurfaceObject)(unused); }
};

#define AMBI_FOR_TEXTURES template <class T, int shape, ambi::references::ReadMode mode>
#define AMBI_TEXTURE const ambi_texture<T, shape, mode>

/* Where the memory is not aligned, *offset is how many bytes the program must add to its fetches. */
AMBI_FOR_TEXTURES auto AMBI_VENDOR(BindTexture)(size_t *offset, AMBI_TEXTURE &texture, const void *memory,
                                                const ambi::references::Format &format, size_t bytes = ~0u) {
    using namespace ambi::references;
    const size_t lead = offset ? (size_t)memory % startAlignment : 0;
    const size_t mostBytes = mostLinearTexels * (size_t)(format.x + format.y + format.z + format.w) / 8;
    Resource resource{};
    resource.resType = AMBI_VENDOR(ResourceTypeLinear);
    resource.res.linear = {(char *)memory - lead, format, bytes == ~0u ? mostBytes : bytes + lead};
    if (offset) *offset = lead;
    return ambi::references::bind(texture, resource);
}
AMBI_FOR_TEXTURES auto AMBI_VENDOR(BindTexture)(size_t *offset, AMBI_TEXTURE &texture, const void *memory,
                                                size_t bytes = ~0u) {
    return AMBI_VENDOR(BindTexture)(offset, texture, memory, texture.channelDesc, bytes);
}
AMBI_FOR_TEXTURES auto AMBI_VENDOR(BindTexture)(size_t *offset, AMBI_TEXTURE *texture, const void *memory,
                                                const ambi::references::Format *format, size_t bytes = ~0u) {
    return AMBI_VENDOR(BindTexture)(offset, *texture, memory, *format, bytes);
}

AMBI_FOR_TEXTURES auto AMBI_VENDOR(BindTexture2D)(size_t *offset, AMBI_TEXTURE &texture, const void *memory,
                                                  const ambi::references::Format &format, size_t width, size_t height,
                                                  size_t pitch) {
    ambi::references::Resource resource{};
    resource.resType = AMBI_VENDOR(ResourceTypePitch2D);
    resource.res.pitch2D = {const_cast<void *>(memory), format, width, height, pitch};
    if (offset) *offset = 0;
    return ambi::references::bind(texture, resource);
}
AMBI_FOR_TEXTURES auto AMBI_VENDOR(BindTexture2D)(size_t *offset, AMBI_TEXTURE &texture, const void *memory,
                                                  size_t width, size_t height, size_t pitch) {
    return AMBI_VENDOR(BindTexture2D)(offset, texture, memory, texture.channelDesc, width, height, pitch);
}
AMBI_FOR_TEXTURES auto AMBI_VENDOR(BindTexture2D)(size_t *offset, AMBI_TEXTURE *texture, const void *memory,
                                                  const ambi::references::Format *format, size_t width, size_t height,
                                                  size_t pitch) {
    return AMBI_VENDOR(BindTexture2D)(offset, *texture, memory, *format, width, height, pitch);
}

/* An array has its own format. */
AMBI_FOR_TEXTURES auto AMBI_VENDOR(BindTextureToArray)(AMBI_TEXTURE &texture, ambi::references::ConstArray array,
                                                       const ambi::references::Format & = {}) {
    return ambi::references::bind(texture, ambi::references::resourceOf(array));
}
AMBI_FOR_TEXTURES auto AMBI_VENDOR(BindTextureToArray)(AMBI_TEXTURE *texture, ambi::references::ConstArray array,
                                                       const ambi::references::Format *) {
    return AMBI_VENDOR(BindTextureToArray)(*texture, array);
}

AMBI_FOR_TEXTURES auto AMBI_VENDOR(UnbindTexture)(AMBI_TEXTURE &texture) {
    return ambi::references::replaceHandle(texture, ambi::references::Handle{});
}
AMBI_FOR_TEXTURES auto AMBI_VENDOR(UnbindTexture)(AMBI_TEXTURE *texture) {
    return AMBI_VENDOR(UnbindTexture)(*texture);
}

template <int shape>
auto AMBI_VENDOR(BindSurfaceToArray)(const ambi_surface<void, shape> &surface, ambi::references::ConstArray array,
                                     const ambi::references::Format & = {}) {
    const ambi::references::Resource resource = ambi::references::resourceOf(array);
    ambi::references::Handle handle{};
    const auto status = AMBI_VENDOR(CreateSurfaceObject)(&handle, &resource);
    return status == ambi::references::success ? ambi::references::replaceHandle(surface, handle) : status;
}

/* A kernel's calls pass the rest of their arguments on to those for objects. */
#define AMBI_FETCH(name)                                                                                               \
    template <class T, int shape, ambi::references::ReadMode mode, class... Place>                                     \
    __device__ __forceinline__ auto name(AMBI_TEXTURE &texture, Place... place) {                                      \
        return name<ambi::references::Fetched<T, mode>>(texture.handle, place...);                                     \
    }

AMBI_FETCH(tex1Dfetch)
AMBI_FETCH(tex1D)
AMBI_FETCH(tex2D)
AMBI_FETCH(tex3D)
AMBI_FETCH(tex1DLayered)
AMBI_FETCH(tex2DLayered)

#define AMBI_SURFACE(kind)                                                                                             \
    template <class T, int shape, class... Place>                                                                      \
    __device__ __forceinline__ T surf##kind##read(const ambi_surface<void, shape> &surface, Place... place) {          \
        return surf##kind##read<T>(surface.handle, place...);                                                          \
    }                                                                                                                  \
    template <class T, int shape, class... Place>                                                                      \
    __device__ __forceinline__ void surf##kind##read(T *to, const ambi_surface<void, shape> &surface,                  \
                                                     Place... place) {                                                 \
        *to = surf##kind##read<T>(surface.handle, place...);                                                           \
    }                                                                                                                  \
    template <class T, int shape, class... Place>                                                                      \
    __device__ __forceinline__ void surf##kind##write(T value, const ambi_surface<void, shape> &surface,               \
                                                      Place... place) {                                                \
        surf##kind##write(value, surface.handle, place...);                                                            \
    }

AMBI_SURFACE(1D)
AMBI_SURFACE(2D)
AMBI_SURFACE(3D)
AMBI_SURFACE(1DLayered)
AMBI_SURFACE(2DLayered)

#undef AMBI_SURFACE
#undef AMBI_FETCH
#undef AMBI_TEXTURE
#undef AMBI_FOR_TEXTURES
#undef AMBI_HAS_OWN_IMAGES
#undef AMBI_VENDOR
