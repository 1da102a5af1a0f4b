/* __ldg and its kin for any trivially copyable type. A vendor's own overload wins where there is one. */
#pragma once

template <class T> AMBI_DEVICE T __ldg(const T *from) { return ambi::load<ambi::CacheHint::ReadOnly>(from); }
template <class T> AMBI_DEVICE T __ldca(const T *from) { return ambi::load<ambi::CacheHint::AllLevels>(from); }
template <class T> AMBI_DEVICE T __ldcg(const T *from) { return ambi::load<ambi::CacheHint::Global>(from); }
template <class T> AMBI_DEVICE T __ldcs(const T *from) { return ambi::load<ambi::CacheHint::Streaming>(from); }
template <class T> AMBI_DEVICE T __ldlu(const T *from) { return ambi::load<ambi::CacheHint::LastUse>(from); }
template <class T> AMBI_DEVICE T __ldcv(const T *from) { return ambi::load<ambi::CacheHint::Volatile>(from); }

template <class T> AMBI_DEVICE void __stwb(T *to, ambi::Same<T> value) {
    ambi::store<ambi::CacheHint::WriteBack>(to, value);
}
template <class T> AMBI_DEVICE void __stcg(T *to, ambi::Same<T> value) {
    ambi::store<ambi::CacheHint::Global>(to, value);
}
template <class T> AMBI_DEVICE void __stcs(T *to, ambi::Same<T> value) {
    ambi::store<ambi::CacheHint::Streaming>(to, value);
}
template <class T> AMBI_DEVICE void __stwt(T *to, ambi::Same<T> value) {
    ambi::store<ambi::CacheHint::WriteThrough>(to, value);
}
