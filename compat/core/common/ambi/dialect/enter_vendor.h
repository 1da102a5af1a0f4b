/* Until leave_vendor.h, a header of the back end's sees the plain vector types, and the vendor's warp functions. */
#pragma push_macro("AMBI_VECTOR_NAME")
#pragma push_macro("AMBI_VECTOR_MAKER")
#undef AMBI_VECTOR_NAME
#undef AMBI_VECTOR_MAKER
#define AMBI_VECTOR_NAME(name) name
#define AMBI_VECTOR_MAKER(name) make_##name
#pragma push_macro("AMBI_WARP_NAME")
#undef AMBI_WARP_NAME
#define AMBI_WARP_NAME(name) __##name
