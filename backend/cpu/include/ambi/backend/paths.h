/* What ambicc adds to device code so that a wave's lanes meet where a GPU's would. A lane's path is the calls and the
 * loop iterations that it is in. Lanes meet at a maskless call only if their paths agree, and those behind go first.
 *
 *     int sum(int v) {                 int sum(int v) { PathScope function(7);
 *         for (...)                        function.at(1); { PathScope loop; for (...) { Iteration next(loop);
 *             if (c) v += __shfl(..);          if (c) { loop.at(2); v += __shfl(..); } } }
 *         s[t] += s[t + 1];                function.at(3); inStep<4>(s)[t] += inStep<5>(s)[t + 1];
 *
 * The last line is for a volatile `s`. Each number is a token's position in the file. */
#pragma once

namespace ambi {

struct PathScope {
    ambiCpuScope scope;

    AMBI_DEVICE explicit PathScope(unsigned function = 0) { ambiCpuEnterScope(&scope, function); }
    PathScope(const PathScope &) = delete;
    AMBI_DEVICE ~PathScope() { ambiCpuLeaveScope(&scope); }

    AMBI_DEVICE void at(unsigned position) {
        scope.position = position;
        scope.repeats.callee = 0;
    }

    /* For one of a statement's several calls: (scope.call(7, 9), f(x)). `after` is the position of the call whose
     * argument it is, or else its own. gcc would move the built-in comma's left side ahead of the other calls. */
    struct Call {
        PathScope &path;
        unsigned after;

        template <class T> AMBI_DEVICE T operator,(T &&result) const {
            path.at(after);
            return static_cast<T &&>(result);
        }
    };

    AMBI_DEVICE Call call(unsigned position, unsigned after) {
        at(position);
        return {*this, after};
    }
};

/* The loop's own clauses come after all of its body. */
struct Iteration {
    PathScope &loop;

    AMBI_DEVICE explicit Iteration(PathScope &own) : loop(own) { loop.scope.iteration++; }
    Iteration(const Iteration &) = delete;
    AMBI_DEVICE ~Iteration() { loop.at(~0u); }
};

template <class T> struct Referent { using Type = T; };
template <class T> struct Referent<T &> { using Type = T; };
template <class T> using Unreferenced = typename Referent<T>::Type;

template <class T> inline constexpr bool isVolatile = false;
template <class T> inline constexpr bool isVolatile<volatile T> = true;

template <class T> inline constexpr bool isPointer = false;
template <class T> inline constexpr bool isPointer<T *> = true;
template <class T> inline constexpr bool isPointer<T *const> = true;

template <int position, bool isEveryAccess, class T> AMBI_DEVICE void stepAt(T *address) {
    if constexpr (isVolatile<T> || isEveryAccess)
        ambiCpuKeepInStep((const volatile void *)address, position,
                          isVolatile<T> && !AMBI_CHECKING); /* whose hooks poll */
}

/* Returns its operand, once the lanes are in step for an access to it, or to what it points to. That is for volatile
 * accesses only, unless `isEveryAccess`. A pointer that `isAssigned` may have no value yet. */
template <int position, bool isEveryAccess = false, bool isAssigned = false, class T>
AMBI_DEVICE constexpr T &&inStep(T &&operand) {
    if (__builtin_is_constant_evaluated()) return static_cast<T &&>(operand);
    if constexpr (isPointer<Unreferenced<T>> && !isAssigned) stepAt<position, isEveryAccess>(operand);
    else stepAt<position, isEveryAccess>(__builtin_addressof(operand));
    return static_cast<T &&>(operand);
}

} // namespace ambi
