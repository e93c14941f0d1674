package main

import (
	"fmt"
	"strings"
	"testing"

	"example.com/gridsearch.git/examples/internal/clitest"
	"example.com/gridsearch.git/examples/internal/input"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

var oil clitest.Example = command

func TestSample(t *testing.T) { oil.Sample(t, "sample.txt", "Case 1: 3\n") }

func TestResaved(t *testing.T) { oil.Resaved(t, "sample.txt") }

func TestGolden(t *testing.T) { oil.Golden(t, "testdata") }

func FuzzInput(f *testing.F) { oil.Fuzz(f) }

func TestNumberOfCases(t *testing.T) {
	oil.Want(t, clitest.Result{}, "0")
	oil.Want(t, clitest.Result{Out: "Case 1: 0\nCase 2: 2\n"}, "2 0 2 ## ##")
	oil.Refuses(t, "", "1: the input ends before the number of cases")
	oil.Want(t, clitest.Result{
		Status: 1, Out: "Case 1: 0\n",
		Err: "oil: stdin:4: found \"1\" after the 1 case announced, want the end of the input\n",
	}, "1\n1\n#\n1\n#\n")
}

// BenchmarkLargest takes the judge's largest input: 100 cases of 600x600.
func BenchmarkLargest(b *testing.B) {
	largest := func(density float64) string {
		return "100\n" + strings.Repeat(fmt.Sprintf("600\n%v\n", gridtest.Noise(1, 600, 600, density)), 100)
	}
	b.Run("read", func(b *testing.B) {
		text := largest(0.5)
		b.SetBytes(int64(len(text)))
		b.ReportAllocs()
		for b.Loop() {
			in := input.NewReader("largest", strings.NewReader(text))
			if err := in.Counted(func(int) error {
				_, err := readOil(in)
				return err
			}); err != nil {
				b.Fatal(err)
			}
		}
	})
	for _, density := range []float64{0.5, 0.9, 1} {
		b.Run(fmt.Sprint("solve/density=", density), func(b *testing.B) {
			text := largest(density)
			b.ReportAllocs()
			for b.Loop() {
				if got := oil.Run(text); got.Status != 0 {
					b.Fatal(got.Err)
				}
			}
		})
	}
}

func TestEndlessRow(t *testing.T) {
	oil.RefusesEndlessRow(t, "1 3\n", '.')
}
