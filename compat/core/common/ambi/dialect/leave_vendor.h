/* Undoes enter_vendor.h. */
#pragma pop_macro("AMBI_WARP_NAME")
#pragma pop_macro("AMBI_VECTOR_MAKER")
#pragma pop_macro("AMBI_VECTOR_NAME")
