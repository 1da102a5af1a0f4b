/* Textures and surfaces through either vendor's names. The expected values follow NVIDIA's description of its hardware.
 */
#pragma once

#include <math.h>

#include "check.h"

using Texture = RUNTIME(TextureObject_t);
using Surface = RUNTIME(SurfaceObject_t);
using Array = RUNTIME(Array_t);

enum { WIDTH = 8, HEIGHT = 4, DEPTH = 2 };

__host__ __device__ inline float valueAt(int x, int y, int z = 0) { return (float)(x * x + 64 * y + 512 * z); }

static RUNTIME(ResourceDesc) resourceOf(Array array) {
    RUNTIME(ResourceDesc) resource = {};
    resource.resType = RUNTIME(ResourceTypeArray);
    resource.res.array.array = array;
    return resource;
}

static RUNTIME(TextureDesc) samplingWith(RUNTIME(TextureAddressMode) mode, bool isNormalized, bool filters) {
    RUNTIME(TextureDesc) sampling = {};
    for (auto &each : sampling.addressMode) each = mode;
    sampling.normalizedCoords = isNormalized;
    sampling.filterMode = filters ? RUNTIME(FilterModeLinear) : RUNTIME(FilterModePoint);
    sampling.borderColor[0] = -8;
    return sampling;
}

static Texture makeTexture(const RUNTIME(ResourceDesc) & resource, const RUNTIME(TextureDesc) & sampling) {
    Texture texture = 0;
    CHECK(RUNTIME(CreateTextureObject)(&texture, &resource, &sampling, nullptr));
    return texture;
}

/* A size of 0 leaves out that axis. */
static Array makeArray(size_t height, size_t depth, unsigned flags = 0) {
    float values[DEPTH][HEIGHT][WIDTH];
    for (int i = 0; i < DEPTH * HEIGHT * WIDTH; i++) {
        const int x = i % WIDTH, y = i / WIDTH % HEIGHT, z = i / WIDTH / HEIGHT;
        values[z][y][x] = valueAt(x, y, z);
    }
    const auto format = RUNTIME(CreateChannelDesc)<float>();
    Array array = nullptr;
    CHECK(RUNTIME(Malloc3DArray)(&array, &format, {WIDTH, height, depth}, flags));
    RUNTIME(Memcpy3DParms) copy = {};
    copy.srcPtr = {values, sizeof **values, WIDTH, HEIGHT};
    copy.dstArray = array;
    copy.extent = {WIDTH, height ? height : 1, depth ? depth : 1};
    copy.kind = RUNTIME(MemcpyHostToDevice);
    CHECK(RUNTIME(Memcpy3D)(&copy));
    return array;
}

/* As REQUIRE, but it goes on, and says what it found. */
#define FETCHES(found, wanted)                                                                                         \
    do {                                                                                                               \
        const float result = (float)(found), right = (float)(wanted);                                                  \
        if (result != right) printf("line %d: %.9g, not %.9g\n", __LINE__, result, right);                             \
        REQUIRE(result == right);                                                                                      \
    } while (0)

template <class... Parameter> void run(void (*kernel)(int *, Parameter...), Parameter... arguments) {
    enum { NONE = 1 << 30 };
    int *failedLine = managed<int>(1);
    *failedLine = NONE;
    kernel<<<1, 1>>>(failedLine, arguments...);
    SYNC();
    EXPECT(*failedLine, NONE);
}

__global__ void atPoints(int *failed, Texture clamped, Texture wrapped, Texture mirrored, Texture bordered) {
    FETCHES(tex2D<float>(clamped, 3.99f, 2), valueAt(3, 2));
    FETCHES(tex2D<float>(clamped, -5, 1e30f), valueAt(0, HEIGHT - 1));
    FETCHES(tex2D<float>(clamped, NAN, 1), valueAt(0, 1));
    FETCHES(tex2D<float>(wrapped, 1 + 2.5f / WIDTH, -0.5f / HEIGHT), valueAt(2, HEIGHT - 1));
    FETCHES(tex2D<float>(mirrored, 1 + 2.5f / WIDTH, -1.5f / HEIGHT), valueAt(WIDTH - 3, 1));
    FETCHES(tex2D<float>(mirrored, 4 + 2.5f / WIDTH, 0), valueAt(2, 0));
    FETCHES(tex2D<float>(bordered, WIDTH, 1), -8);
    FETCHES(tex2D<float>(bordered, 1, -0.01f), -8);
    float stored = 0;
    tex2D(&stored, bordered, WIDTH - 0.5f, 1);
    FETCHES(stored, valueAt(WIDTH - 1, 1));
}

__global__ void filtered(int *failed, Texture clamped, Texture wrapped, Texture mirrored, Texture bordered) {
    FETCHES(tex2D<float>(clamped, 3.5f, 2.5f), valueAt(3, 2));
    FETCHES(tex2D<float>(clamped, 2.75f, 2), 0.75f * 4 + 0.25f * 9 + 96);
    FETCHES(tex2D<float>(clamped, 0.1f, 0.5f), 0);
    /* A weight is the nearest 256th. */
    FETCHES(tex2D<float>(clamped, 0.5f + 76.8f / 256, 0.5f), 77 / 256.0f);
    FETCHES(tex2D<float>(clamped, 0.5f + 25.3f / 256, 0.5f), 25 / 256.0f);
    FETCHES(tex2D<float>(wrapped, 0, 0.5f / HEIGHT), valueAt(WIDTH - 1, 0) / 2);
    FETCHES(tex2D<float>(mirrored, 1, 0.5f / HEIGHT), valueAt(WIDTH - 1, 0));
    FETCHES(tex2D<float>(mirrored, -1.0f / WIDTH, 0.5f / HEIGHT), 0.5f);
    FETCHES(tex2D<float>(bordered, WIDTH, 0.5f), (valueAt(WIDTH - 1, 0) - 8) / 2);
    const float4 corners = tex2Dgather<float4>(clamped, 3, 2);
    FETCHES(corners.x, valueAt(2, 2));
    FETCHES(corners.y, valueAt(3, 2));
    FETCHES(corners.z, valueAt(3, 1));
    FETCHES(corners.w, valueAt(2, 1));
}

static void checkModes() {
    const Array array = makeArray(HEIGHT, 0, RUNTIME(ArrayTextureGather));
    for (const bool filters : {false, true}) {
        const auto with = [&](RUNTIME(TextureAddressMode) mode, bool isNormalized) {
            return makeTexture(resourceOf(array), samplingWith(mode, isNormalized, filters));
        };
        const Texture clamped = with(RUNTIME(AddressModeWrap), false); /* which needs normalized coordinates */
        run(filters ? filtered : atPoints, clamped, with(RUNTIME(AddressModeWrap), true),
            with(RUNTIME(AddressModeMirror), true), with(RUNTIME(AddressModeBorder), false));
        RUNTIME(ResourceDesc) kept = {};
        CHECK(RUNTIME(GetTextureObjectResourceDesc)(&kept, clamped));
        EXPECT(kept.res.array.array == array, true);
        CHECK(RUNTIME(DestroyTextureObject)(clamped));
    }
    CHECK(RUNTIME(FreeArray)(array));
}

__global__ void inEachShape(int *failed, Texture line, Texture volume, Texture lines, Texture planes) {
    FETCHES(tex1D<float>(line, 3), 6.5f);
    FETCHES(tex3D<float>(volume, 2.5f, 1.5f, 0.75f), valueAt(2, 1) + 128);
    FETCHES(tex1DLayered<float>(lines, 2.5f, 1), valueAt(2, 0, 1));
    FETCHES(tex2DLayered<float>(planes, 2.5f, 2, 1), valueAt(2, 1, 1) + 32);
    FETCHES(tex2DLayered<float>(planes, 2.5f, 1.5f, 9), valueAt(2, 1, DEPTH - 1));
}

static void checkShapes() {
    const unsigned layered = RUNTIME(ArrayLayered);
    const Array arrays[] = {makeArray(0, 0), makeArray(HEIGHT, DEPTH), makeArray(0, DEPTH, layered),
                            makeArray(HEIGHT, DEPTH, layered)};
    const auto of = [&](int i) {
        return makeTexture(resourceOf(arrays[i]), samplingWith(RUNTIME(AddressModeClamp), false, true));
    };
    run(inEachShape, of(0), of(1), of(2), of(3));
    for (const Array array : arrays) CHECK(RUNTIME(FreeArray)(array));
}

enum { PLACES = 64 };

/* On and beside the edges of texels and of their weights, in and around the image. */
__global__ void atAwkwardPlaces(float *found, Texture texture, int dimensions, bool isNormalized) {
    const float sizes[] = {WIDTH, HEIGHT, DEPTH};
    float at[3];
    for (unsigned axis = 0, bits = threadIdx.x; axis < 3; axis++) {
        bits = (bits ^ bits >> 15) * 0x9e3779b9 + 12345;
        const float edge = (float)(bits >> 20) / 2048 - 0.5f, nudge = (float)((int)(bits >> 8 & 3) - 2) * 0x1p-22f;
        at[axis] = (edge + nudge) * (isNormalized ? 1 : sizes[axis]);
    }
    found[threadIdx.x] = dimensions == 1   ? tex1D<float>(texture, at[0])
                         : dimensions == 2 ? tex2D<float>(texture, at[0], at[1])
                                           : tex3D<float>(texture, at[0], at[1], at[2]);
}

/* Each digest is of what an H200's texture unit gives in every mode. The sums are exact. */
static void checkRecordedAnswers() {
    const unsigned digests[] = {0x2633f21d, 0x7ca6cc4d, 0xf730be7d};
    float *found = managed<float>(PLACES);
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        const Array array = makeArray(dimensions > 1 ? HEIGHT : 0, dimensions > 2 ? DEPTH : 0);
        unsigned digest = 0;
        for (int choice = 0; choice < 16; choice++) {
            const bool isNormalized = choice & 4, filters = choice & 8;
            const auto sampling = samplingWith((RUNTIME(TextureAddressMode))(choice & 3), isNormalized, filters);
            const Texture texture = makeTexture(resourceOf(array), sampling);
            atAwkwardPlaces<<<1, PLACES>>>(found, texture, dimensions, isNormalized);
            SYNC();
            for (int i = 0; i < PLACES; i++) digest = digest * 31 + (unsigned)(int)(256 * found[i]);
            CHECK(RUNTIME(DestroyTextureObject)(texture));
        }
        EXPECT(digest, digests[dimensions - 1]);
        CHECK(RUNTIME(FreeArray)(array));
    }
}

__global__ void inEachFormat(int *failed, Texture bytes, Texture fractions, Texture shorts, Texture halves,
                             Texture pitched) {
    FETCHES(tex1Dfetch<char4>(bytes, 0).y, -128);
    FETCHES(tex1Dfetch<char4>(bytes, 1).w, 3);
    FETCHES(tex1Dfetch<char4>(bytes, 2).x, 0);
    FETCHES(tex1Dfetch<float2>(fractions, 0).y, -1);
    FETCHES(tex1Dfetch<float2>(fractions, 1).x, 1);
    FETCHES(tex1Dfetch<unsigned short>(shorts, 1), 0xc17f);
    FETCHES(tex1Dfetch<float>(halves, 0), -0x1p-24f);
    FETCHES(tex1Dfetch<float>(halves, 1), -2.748046875f);
    FETCHES(tex2D<float>(pitched, 1, 1), 0.2f);
}

static void checkFormats() {
    enum { PITCH = 512 };
    unsigned char host[2 * PITCH] = {0x01, 0x80, 0x7f, 0xc1, 0, 0, 0, 3, 9}, *memory = nullptr;
    host[PITCH + 1] = 51;
    CHECK(RUNTIME(Malloc)(&memory, sizeof host));
    CHECK(RUNTIME(Memcpy)(memory, host, sizeof host, RUNTIME(MemcpyHostToDevice)));
    RUNTIME(TextureDesc) asStored = {}, normalized = {};
    normalized.readMode = RUNTIME(ReadModeNormalizedFloat);
    RUNTIME(ResourceDesc) pitched = {};
    pitched.resType = RUNTIME(ResourceTypePitch2D);
    pitched.res.pitch2D = {memory, RUNTIME(CreateChannelDesc) < unsigned char > (), 4, 2, PITCH};
    const auto linear = [&](RUNTIME(ChannelFormatDesc) format) {
        RUNTIME(ResourceDesc) resource = {};
        resource.resType = RUNTIME(ResourceTypeLinear);
        resource.res.linear = {memory, format, 8};
        return resource;
    };
    run(inEachFormat, makeTexture(linear(RUNTIME(CreateChannelDesc) < char4 > ()), asStored),
        makeTexture(linear(RUNTIME(CreateChannelDesc) < char2 > ()), normalized),
        makeTexture(linear(RUNTIME(CreateChannelDesc)(16, 0, 0, 0, RUNTIME(ChannelFormatKindUnsigned))), asStored),
        makeTexture(linear(RUNTIME(CreateChannelDescHalf)()), asStored), makeTexture(pitched, normalized));

    Texture refused = 0;
    const auto ofInts = linear(RUNTIME(CreateChannelDesc) < int > ()),
               ofTriples = linear(RUNTIME(CreateChannelDesc) < float3 > ());
    const auto filtering = samplingWith(RUNTIME(AddressModeClamp), false, true);
    EXPECT(RUNTIME(CreateTextureObject)(&refused, &ofInts, &normalized, nullptr) != RUNTIME(Success), true);
    EXPECT(RUNTIME(CreateTextureObject)(&refused, &ofTriples, &asStored, nullptr) != RUNTIME(Success), true);
    EXPECT(RUNTIME(CreateTextureObject)(&refused, &pitched, &filtering, nullptr) != RUNTIME(Success), true);
    (void)RUNTIME(GetLastError)();
}

__global__ void onSurfaces(int *failed, Surface plane, Surface volume) {
    const int bytes = sizeof(float);
    FETCHES(surf2Dread<float>(plane, 3 * bytes, 1), valueAt(3, 1));
    FETCHES(surf2Dread<float>(plane, 99 * bytes, 1, RUNTIME(BoundaryModeClamp)), valueAt(WIDTH - 1, 1));
    FETCHES(surf2Dread<float>(plane, 3 * bytes, -1, RUNTIME(BoundaryModeZero)), 0);
    float read = 0;
    surf3Dread(&read, volume, 2 * bytes, 1, 1);
    surf2Dwrite(read, plane, 5 * bytes, 2);
    surf2Dwrite(-1.0f, plane, WIDTH * bytes, 2, RUNTIME(BoundaryModeZero));
}

static void checkSurfacesAndCopies() {
    const unsigned writable = RUNTIME(ArraySurfaceLoadStore);
    const Array arrays[] = {makeArray(HEIGHT, 0, writable), makeArray(HEIGHT, DEPTH, writable)};
    Surface surfaces[2] = {};
    for (int i = 0; i < 2; i++) {
        const auto resource = resourceOf(arrays[i]);
        CHECK(RUNTIME(CreateSurfaceObject)(&surfaces[i], &resource));
    }
    run(onSurfaces, surfaces[0], surfaces[1]);

    const size_t bytes = sizeof(float);
    const float column[] = {7, 8};
    float back[2][WIDTH] = {};
    CHECK(RUNTIME(Memcpy2DToArray)(arrays[0], bytes, 2, column, bytes, bytes, 2, RUNTIME(MemcpyHostToDevice)));
    CHECK(
        RUNTIME(Memcpy2DFromArray)(back, sizeof *back, arrays[0], 0, 2, sizeof *back, 2, RUNTIME(MemcpyDeviceToHost)));
    EXPECT(back[0][5], valueAt(2, 1, 1));
    EXPECT(back[0][WIDTH - 1], valueAt(WIDTH - 1, 2));
    EXPECT(back[1][0], valueAt(0, 3));
    EXPECT(back[1][1], 8);
    EXPECT(RUNTIME(Memcpy2DToArray)(arrays[0], 0, 3, column, bytes, bytes, 2, RUNTIME(MemcpyHostToDevice)),
           RUNTIME(ErrorInvalidValue));
    (void)RUNTIME(GetLastError)();
    for (int i = 0; i < 2; i++) {
        CHECK(RUNTIME(DestroySurfaceObject)(surfaces[i]));
        CHECK(RUNTIME(FreeArray)(arrays[i]));
    }
}

/* References, declared as old programs declare them. */
texture<float, 2> image;
static texture<uchar2, RUNTIME(TextureType1D), RUNTIME(ReadModeNormalizedFloat)> bytes;
namespace inner {
texture<int> first, second;
}
surface<void, RUNTIME(SurfaceType2D)> canvas;

static __device__ float readThrough(const texture<float, 2> given, float x, float y) { return tex2D(given, x, y); }

__global__ void readImage(float *found, float x, float y) { *found = readThrough(image, x, y); }
__global__ void readLinear(float *found, int at) {
    *found = tex1Dfetch(bytes, 0).y + (float)(tex1Dfetch(inner::first, at) + 10 * tex1Dfetch(inner::second, 0));
}
__global__ void doubleTexel(int x, int y) { surf2Dwrite(2 * surf2Dread<float>(canvas, 4 * x, y), canvas, 4 * x, y); }

static void checkReferences() {
    float *found = managed<float>(8);
    const Array array = makeArray(HEIGHT, 0, RUNTIME(ArraySurfaceLoadStore));
    CHECK(RUNTIME(BindTextureToArray)(image, array));
    CHECK(RUNTIME(BindSurfaceToArray)(canvas, array));

    /* Each launch has the fields and the binding of its own time. */
    readImage<<<1, 1>>>(found, WIDTH + 3, 1.5f);
    image.filterMode = RUNTIME(FilterModeLinear);
    readImage<<<1, 1>>>(found + 1, 3, 1.5f);
    image.filterMode = RUNTIME(FilterModePoint);
    image.normalized = true;
    image.addressMode[0] = image.addressMode[1] = RUNTIME(AddressModeWrap);
    doubleTexel<<<1, 1>>>(2, 1);
    readImage<<<1, 1>>>(found + 2, 1.3f, -0.7f);

    float *pitched = nullptr;
    const float texel = 7;
    size_t pitch = 0, offset = 0;
    CHECK(RUNTIME(MallocPitch)(&pitched, &pitch, WIDTH * sizeof(float), HEIGHT));
    CHECK(RUNTIME(Memcpy)((char *)pitched + pitch, &texel, sizeof texel, RUNTIME(MemcpyHostToDevice)));
    CHECK(RUNTIME(BindTexture2D)(nullptr, &image, pitched, &image.channelDesc, WIDTH, HEIGHT, pitch));
    readImage<<<1, 1>>>(found + 3, 0, 0.3f);

    const int values[] = {0, 1, 2, 3, 4, 5};
    int *linear = nullptr;
    CHECK(RUNTIME(Malloc)(&linear, 1024));
    CHECK(RUNTIME(Memcpy)(linear, values, sizeof values, RUNTIME(MemcpyHostToDevice)));
    CHECK(RUNTIME(Memset)((char *)linear + 2, 255, 2));
    bytes.channelDesc = RUNTIME(CreateChannelDesc)<ushort2>();
    CHECK(RUNTIME(BindTexture)(nullptr, bytes, linear));
    CHECK(RUNTIME(BindTexture)(&offset, inner::first, linear + 3, 3 * sizeof(int)));
    CHECK(RUNTIME(BindTexture)(nullptr, inner::second, linear + 128, sizeof(int)));
    CHECK(RUNTIME(Memcpy)(linear + 128, values + 2, sizeof(int), RUNTIME(MemcpyHostToDevice)));
    readLinear<<<1, 1>>>(found + 4, 1 + (int)(offset / sizeof(int)));
    SYNC();
    EXPECT(found[0], valueAt(WIDTH - 1, 1));
    EXPECT(found[1], (valueAt(2, 1) + valueAt(3, 1)) / 2);
    EXPECT(found[2], 2 * valueAt(2, 1));
    EXPECT(found[3], texel);
    EXPECT(found[4], 1 + 4 + 20);
    EXPECT(image.addressMode[1] == RUNTIME(AddressModeWrap) && image.normalized, true);

    CHECK(RUNTIME(UnbindTexture)(image));
    CHECK(RUNTIME(UnbindTexture)(&bytes));
    CHECK(RUNTIME(FreeArray)(array));
    CHECK(RUNTIME(Free)(pitched));
    CHECK(RUNTIME(Free)(linear));
}

enum { FACE = 2, FACES = 6, CUBES = 2 };

/* Each texel holds its own number. Each direction leads to the second texel of its face's first row. */
__global__ void readCubes(int *failed, Texture cubes) {
    const float directions[FACES][3] = {{2, 1, -1}, {-2, 1, 1}, {1, 2, -1}, {1, -2, 1}, {1, 1, 2}, {-1, 1, -2}};
    for (int face = 0; face < FACES * CUBES; face++) {
        const float *to = directions[face % FACES];
        FETCHES(texCubemapLayered<float>(cubes, to[0], to[1], to[2], face / FACES), face * FACE * FACE + 1);
    }
    FETCHES(texCubemapLayered<float>(cubes, 0, 0, 7, 0), 4 * FACE * FACE + 1.5f);
}

static void checkCubemaps() {
    float values[CUBES * FACES * FACE * FACE];
    for (float &value : values) value = (float)(&value - values);
    const auto format = RUNTIME(CreateChannelDesc)<float>();
    const unsigned flags = RUNTIME(ArrayCubemap) | RUNTIME(ArrayLayered);
    Array array = nullptr;
    EXPECT(RUNTIME(Malloc3DArray)(&array, &format, {FACE, FACE, FACES + 1}, flags), RUNTIME(ErrorInvalidValue));
    (void)RUNTIME(GetLastError)();
    CHECK(RUNTIME(Malloc3DArray)(&array, &format, {FACE, FACE, CUBES * FACES}, flags));
    RUNTIME(Memcpy3DParms) copy = {};
    copy.srcPtr = {values, FACE * sizeof(float), FACE, FACE};
    copy.dstArray = array;
    copy.extent = {FACE, FACE, CUBES * FACES};
    copy.kind = RUNTIME(MemcpyHostToDevice);
    CHECK(RUNTIME(Memcpy3D)(&copy));
    const Texture cubes = makeTexture(resourceOf(array), samplingWith(RUNTIME(AddressModeClamp), true, true));
    run(readCubes, cubes);
    CHECK(RUNTIME(DestroyTextureObject)(cubes));
    CHECK(RUNTIME(FreeArray)(array));
}

static void checkTextures() {
    checkModes();
    checkShapes();
    checkCubemaps();
    checkFormats();
    checkSurfacesAndCopies();
    checkReferences();
    checkRecordedAnswers();
    puts("ok");
}
