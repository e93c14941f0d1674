// Package pack turns rows of integers into rows of bits, as bitplane lays them out.
//
// Each function writes one word of dst for every 64 cells, and one for the rest.
// Whole words go to a kernel, which is AVX2 where the processor has it and
// otherwise the kernel's twin in portable.go.
package pack

import (
	"math"
	"reflect"
	"unsafe"

	"example.com/gridsearch.git/internal/cells/bitplane"
)

// IsByte reports whether T is uint8, or a type defined on it.
func IsByte[T any]() bool { return reflect.TypeFor[T]().Kind() == reflect.Uint8 }

// IntegerSize returns the bytes in a T if it is an integer or a bool, or a type
// defined on one, and otherwise 0. Two such values are equal if their bytes are.
func IntegerSize[T any]() int {
	if t := reflect.TypeFor[T](); reflect.Bool <= t.Kind() && t.Kind() <= reflect.Uintptr {
		return int(t.Size())
	}
	return 0
}

// NaNTest returns a function that tells whether a T is NaN, or nil unless T is a
// float, or a type defined on one.
func NaNTest[T any]() func(T) bool {
	switch reflect.TypeFor[T]().Kind() {
	case reflect.Float32:
		return func(v T) bool { return math.IsNaN(float64(*(*float32)(unsafe.Pointer(&v)))) }
	case reflect.Float64:
		return func(v T) bool { return math.IsNaN(*(*float64)(unsafe.Pointer(&v))) }
	}
	return nil
}

// Bytes returns the memory of s, for a T that holds no pointers.
func Bytes[T any](s []T) []byte {
	var v T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(v)))
}

// Halves returns the memory of s as twice as many int32s.
func Halves(s []uint64) []int32 {
	return unsafe.Slice((*int32)(unsafe.Pointer(unsafe.SliceData(s))), 2*len(s))
}

// Range sets bit i where lo <= src[i] <= hi. It needs lo <= hi.
func Range(dst []uint64, src []byte, lo, hi byte) {
	whole := len(src) / 64
	rangeWords(dst[:whole], src, lo, hi-lo)
	if len(src)%64 != 0 {
		var tail [64]byte
		copy(tail[:], src[whole*64:])
		rangeWords(dst[whole:whole+1], tail[:], lo, hi-lo)
		dst[whole] &= bitplane.LastWord(len(src))
	}
}

// Agree sets bit i where src[i]&mask == other[i]&otherMask. With masks that
// share no bit, it finds the cells where neither row has its flag. other must be
// as long as src.
func Agree(dst []uint64, src, other []byte, mask, otherMask byte) {
	whole := len(src) / 64
	other = other[:len(src)]
	agreeWords(dst[:whole], src, other, mask, otherMask)
	if len(src)%64 != 0 {
		var tail, otherTail [64]byte
		copy(tail[:], src[whole*64:])
		copy(otherTail[:], other[whole*64:])
		agreeWords(dst[whole:whole+1], tail[:], otherTail[:], mask, otherMask)
		dst[whole] &= bitplane.LastWord(len(src))
	}
}

// KeepEqual clears bit i of dst where the i'th integers of a and b differ. Each
// has size bytes: 1, 2, 4 or 8. b must be as long as a. The bits of dst past the
// last integer must be 0.
func KeepEqual(dst []uint64, a, b []byte, size int) {
	block, n := 64*size, len(a)/size
	whole, rest := n/64, n%64
	b = b[:len(a)]
	equalWords(dst[:whole], a, b, size)
	switch {
	case rest == 0:
	case whole > 0: // the last 64 overlap the word before
		last := dst[whole : whole+1]
		last[0] <<= 64 - rest
		equalWords(last, a[len(a)-block:], b[len(a)-block:], size)
		last[0] >>= 64 - rest
	default:
		var paddedA, paddedB [64 * 8]byte
		copy(paddedA[:], a)
		copy(paddedB[:], b)
		equalWords(dst[:1], paddedA[:], paddedB[:], size)
	}
}

// Bit returns 1 for true and 0 for false. It compiles without a branch.
func Bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Overlap reports whether a and b share memory.
func Overlap[T any](a, b []T) bool {
	size := unsafe.Sizeof(a[0])
	startA, startB := uintptr(unsafe.Pointer(unsafe.SliceData(a))), uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	return startA < startB+uintptr(len(b))*size && startB < startA+uintptr(len(a))*size
}
