/* As enter_cccl.h. */
