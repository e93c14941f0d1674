package render

import (
	"fmt"
	"io"
	"testing"
)

// BenchmarkDrawHeat draws a field in each form.
func BenchmarkDrawHeat(b *testing.B) {
	for _, side := range []int{16, 1024} {
		p := Picture{Heat: slope(side, side)}
		for _, form := range []string{"text", "image", "svg"} {
			b.Run(fmt.Sprintf("%dx%d/%s", side, side, form), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if err := forms[form](p, io.Discard); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
