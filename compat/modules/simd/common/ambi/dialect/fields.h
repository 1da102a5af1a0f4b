/* A 32-bit word as fields of the type Field, with the first in the lowest bits. */
#pragma once

namespace ambi {

template <class Field> constexpr int fieldBits = 8 * sizeof(Field);

template <class Field> AMBI_HOST_DEVICE Field fieldAt(unsigned word, int index) {
    return (Field)(word >> fieldBits<Field> * index);
}

/* Applies `f` to the words' corresponding fields, and keeps the low bits of each result. */
template <class Field, class F, class... Word> AMBI_HOST_DEVICE unsigned mapFields(F f, Word... words) {
    unsigned result = 0;
    for (int i = 0; i < 32 / fieldBits<Field>; i++)
        result |= (unsigned)(Unsigned<sizeof(Field)>)f(fieldAt<Field>(words, i)...) << fieldBits<Field> * i;
    return result;
}

} // namespace ambi
