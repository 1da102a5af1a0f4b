/* Programs treat PTX as text, so what `ambicc -ptx` writes off NVIDIA is text too: this heading, the module's size in
 * decimal, and from the next line on its bytes in hexadecimal. */
#pragma once

#define AMBI_MODULE_TEXT_HEADING "// This is no PTX, but a module that ambicc compiled. Its bytes: "
