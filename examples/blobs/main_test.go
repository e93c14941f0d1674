package main

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"example.com/gridsearch.git/examples/internal/clitest"
	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

var blobs clitest.Example = command

const csvHeader = "id,area,left,top,width,height,centroid_x,centroid_y\n"

// The counts agree with ImageMagick's -connected-components.
func TestSample(t *testing.T) {
	blobs.Sample(t, "sample.png", "38\n")
	blobs.Want(t, clitest.Result{Out: "31\n"}, "", "-connect", "8", "sample.png")
}

// encodings returns a small picture in each format. A pixel is black for #,
// gray 100 for o, and white otherwise.
func encodings(tb testing.TB, text string) map[string]string {
	grays := color.Palette{color.Black, color.Gray{100}, color.White}
	cells := grid.MustParse(text)
	img := image.NewPaletted(cells.Bounds(), grays)
	for p, c := range cells.All() {
		img.SetColorIndex(p.X, p.Y, uint8(strings.IndexRune("#o.", c)))
	}
	var p, j, g, b, t bytes.Buffer
	if err := errors.Join(png.Encode(&p, img), jpeg.Encode(&j, img, &jpeg.Options{Quality: 100}), gif.Encode(&g, img, nil),
		bmp.Encode(&b, img), tiff.Encode(&t, img, nil)); err != nil {
		tb.Fatal(err)
	}
	return map[string]string{"png": p.String(), "jpeg": j.String(), "gif": g.String(), "bmp": b.String(), "tiff": t.String()}
}

func TestFlagsInEveryFormat(t *testing.T) {
	files := encodings(t, "#..o#\n.#..#")
	for _, name := range []string{"lossless.webp", "lossy.webp"} {
		files[name] = clitest.Read(t, "testdata/"+name)
	}
	for format, data := range files {
		t.Run(format, func(t *testing.T) {
			for args, want := range map[string]string{
				"":                 "3\n",
				"-connect 8":       "2\n",
				"-light":           "2\n",
				"-level 50 -csv":   "3\n" + csvHeader + "1,1,0,0,1,1,0.00,0.00\n2,2,4,0,1,2,4.00,0.50\n3,1,1,1,1,1,1.00,1.00\n",
				"-connect 8 -show": "2\na · · b b\n· a · · b\n",
			} {
				blobs.Want(t, clitest.Result{Out: want}, data, strings.Fields(args)...)
			}
		})
	}
}

func TestPixelAtTheLevelIsLight(t *testing.T) {
	gray := encodings(t, "o")["png"]
	blobs.Want(t, clitest.Result{Out: "0\n"}, gray, "-level", "100")
	blobs.Want(t, clitest.Result{Out: "1\n"}, gray, "-level", "100", "-light")
	blobs.Want(t, clitest.Result{Out: "1\n"}, gray, "-level", "100.1")
}

// rowOf returns a PNG of one row, with 16 bits to a channel.
func rowOf(t *testing.T, pixels ...color.Color) string {
	img := image.NewNRGBA64(image.Rect(0, 0, len(pixels), 1))
	for x, c := range pixels {
		img.Set(x, 0, c)
	}
	var data strings.Builder
	if err := png.Encode(&data, img); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestTransparentPixelsAreInNoPatch(t *testing.T) {
	white := func(alpha uint16) color.Color { return color.NRGBA64{0xffff, 0xffff, 0xffff, alpha} }
	black := func(alpha uint16) color.Color { return color.NRGBA64{A: alpha} }
	light := rowOf(t, color.White, white(0), color.White, black(0), white(0xc000), white(0x4000), black(0x1000))
	dark := rowOf(t, color.Black, white(0), color.Black, black(0), black(0xc000), black(0x4000), white(0x1000))
	want := clitest.Result{Out: "3\na · b · c · ·\n"}
	blobs.Want(t, want, light, "-show", "-light")
	blobs.Want(t, want, dark, "-show")

	empty := rowOf(t, white(0), black(0))
	blobs.Want(t, clitest.Result{Out: "0\n"}, empty, "-level", "255")
	blobs.Want(t, clitest.Result{Out: "0\n"}, empty, "-level", "0.001", "-light")
}

func TestMaskOf16Bits(t *testing.T) {
	mask := rowOf(t, color.Gray16{1}, color.Gray16{0}, color.Gray16{1})
	blobs.Want(t, clitest.Result{Out: "2\na · b\n"}, mask, "-show", "-level", "0.002", "-light")
	blobs.Want(t, clitest.Result{Out: "1\n· a ·\n"}, mask, "-show", "-level", "0.002")
}

func TestGIFFrameKeepsItsPlace(t *testing.T) {
	var data bytes.Buffer
	frame := image.NewPaletted(image.Rect(3, 1, 4, 2), color.Palette{color.Black})
	if err := gif.EncodeAll(&data, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0}, Config: image.Config{Width: 5, Height: 2}}); err != nil {
		t.Fatal(err)
	}
	blobs.Want(t, clitest.Result{Out: "1\n" + csvHeader + "1,1,3,1,1,1,3.00,1.00\n"}, data.String(), "-csv")
}

func TestRefusals(t *testing.T) {
	blobs.Refuses(t, "", " not a PNG, JPEG, GIF, TIFF, BMP or WebP image")
	blobs.Refuses(t, encodings(t, "#")["png"][:40], " cannot read this png image: unexpected EOF")

	huge := []byte(encodings(t, "#")["gif"])
	binary.LittleEndian.PutUint32(huge[len("GIF89a"):], 1<<32-1)
	blobs.Refuses(t, string(huge), " the image is 65535x65535, and the limit is 134217728 pixels and 1048576 along a side")

	var thin bytes.Buffer
	if err := png.Encode(&thin, image.NewGray(image.Rect(0, 0, maxSide+1, 1))); err != nil {
		t.Fatal(err)
	}
	blobs.Refuses(t, thin.String(), " the image is 1048577x1, and the limit is 134217728 pixels and 1048576 along a side")

	for _, level := range []string{"0", "255.5", "NaN"} {
		blobs.Want(t, clitest.Result{Status: 2, Err: "blobs: -level must be above 0 and at most 255 (see blobs -h)\n"}, "", "-level", level)
	}
	blobs.Want(t, clitest.Result{Status: 2, Err: "blobs: -connect must be 4 or 8 (see blobs -h)\n"}, "", "-connect", "6")
}

func TestFaxTIFF(t *testing.T) {
	for _, zero := range []string{"white", "black"} {
		blobs.Want(t, clitest.Result{Out: "3\n"}, "", "testdata/fax-"+zero+"-is-zero.tiff")
	}
}

func TestSizeLimitsInOtherFormats(t *testing.T) {
	const limit = ", and the limit is 134217728 pixels and 1048576 along a side"

	// One directory, whose two entries are a width and a height of 12000.
	const entry = "\x01\x03\x00\x01\x00\x00\x00\xe0\x2e\x00\x00"
	blobs.Refuses(t, "II*\x00\x08\x00\x00\x00\x02\x00"+"\x00"+entry+"\x01"+entry, " the image is 12000x12000"+limit)

	// An extended WebP gives its canvas, less one each way, before its pixels.
	frame := clitest.Read(t, "testdata/lossless.webp")[len("RIFF....WEBP"):]
	extended := func(canvas string) string {
		body := "WEBPVP8X\x0a\x00\x00\x00\x00\x00\x00\x00" + canvas + frame
		return string(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(len(body)))) + body
	}
	blobs.Refuses(t, extended("\xff\x3f\x00\xff\x3f\x00"), " the image is 16384x16384"+limit)
	blobs.Refuses(t, extended("\x00\x00\x00\x00\x00\x00"), " cannot read this webp image: webp: invalid format")
}

func TestOffsetInATIFFCostsNoMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	blobs.Refuses(t, "II*\x00\x00\x00\x00\x20", " cannot read this tiff image: unexpected EOF")
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<24 {
		t.Errorf("a file of 8 bytes took %d", used)
	}
}

func TestCorpus(t *testing.T) {
	table := strings.Split(strings.TrimSpace(clitest.Read(t, gridtest.Corpus(t, "images", "COUNTS.tsv"))), "\n")
	rule := regexp.MustCompile(`^grey (<|>=) (\d+)`)
	for _, line := range table[1:] {
		f := strings.Split(line, "\t") // file, width, height, rule, pixels, two counts, two largest areas
		side := rule.FindStringSubmatch(f[3])
		for i, connect := range []string{"4", "8"} {
			got := blobs.Run("", "-csv", "-connect", connect, "-level", side[2], fmt.Sprint("-light=", side[1] == ">="), gridtest.Corpus(t, "images", f[0]))
			count, rest, _ := strings.Cut(got.Out, "\n"+csvHeader)
			rows, err := csv.NewReader(strings.NewReader(rest)).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			pixels, largest := 0, 0
			for _, row := range rows {
				area, err := strconv.Atoi(row[1])
				if err != nil {
					t.Fatal(err)
				}
				pixels, largest = pixels+area, max(largest, area)
			}
			if got, want := fmt.Sprintln(count, len(rows), pixels, largest), fmt.Sprintln(f[5+i], f[5+i], f[4], f[7+i]); got != want {
				t.Errorf("%s, %s-connected: count, rows, pixels and largest area are %swant %s", f[0], connect, got, want)
			}
		}
	}
}

func FuzzInput(f *testing.F) {
	for _, data := range encodings(f, "#..o#\n.#..#") {
		f.Add(data)
	}
	for _, name := range []string{"565.bmp", "tiled.tif", "planar.tif", "lossy-alpha.webp"} {
		f.Add(clitest.Read(f, "testdata/"+name))
	}
	f.Fuzz(func(t *testing.T, data string) {
		if size, _, err := image.DecodeConfig(strings.NewReader(data)); err == nil {
			if pixels := int64(size.Width) * int64(size.Height); pixels > 1<<16 && pixels <= maxPixels {
				t.Skip("allowed, but slow")
			}
		}
		got := blobs.Run(data, "-csv")
		answered := got.Status == 0 && strings.HasPrefix(got.Out, fmt.Sprintln(strings.Count(got.Out, "\n")-2)) && got.Err == ""
		refused := got.Status == 1 && got.Out == "" && strings.Count(got.Err, "\n") == 1
		if !answered && !refused {
			t.Errorf("got %+v", got)
		}
	})
}

func TestEndlessRow(t *testing.T) {
	blobs.RefusesEndlessRow(t, "3 3\n", '.')
}
