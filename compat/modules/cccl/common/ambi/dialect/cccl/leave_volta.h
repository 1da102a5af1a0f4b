/* Undoes enter_volta.h. */
#pragma pop_macro("_NV_TARGET_BOOL___NV_PROVIDES_SM_90")
#pragma pop_macro("_NV_TARGET_BOOL___NV_PROVIDES_SM_80")
