package render

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/gridsearch.git/grid"
	"example.com/gridsearch.git/internal/testonly/gridtest"
)

// photo returns an image of random opaque colors whose origin is not (0,0).
func photo(w, h int) *image.RGBA {
	img := image.NewRGBA(image.Rect(-3, 5, w-3, h+5))
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range w * h {
		img.SetRGBA(i%w-3, i/w+5, rgb(rng.Uint32()))
	}
	return img
}

func plainPhoto(w, h int, c color.Color) image.Image {
	return image.NewPaletted(image.Rect(0, 0, w, h), color.Palette{c})
}

func imageOf(t *testing.T, p Picture) *image.RGBA {
	t.Helper()
	img, err := p.Image()
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.RGBA)
}

func written(t *testing.T, form string, p Picture) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := forms[form](p, &out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestUnderAloneIsCopied(t *testing.T) {
	under := photo(7, 5)
	if got := imageOf(t, Picture{Under: under, CellSize: 1}); !bytes.Equal(got.Pix, under.Pix) {
		t.Errorf("got %v, want %v", got.Pix, under.Pix)
	}
}

func TestAlphaUnderIsGray(t *testing.T) {
	r := image.Rect(0, 0, 3, 1)
	want := imageOf(t, Picture{Under: &image.Gray{Pix: []uint8{0, 100, 255}, Stride: 3, Rect: r}, CellSize: 1})
	for _, under := range []image.Image{
		&image.Alpha{Pix: []uint8{0, 100, 255}, Stride: 3, Rect: r},
		&image.Alpha16{Pix: []uint8{0, 0, 100, 100, 255, 255}, Stride: 6, Rect: r},
	} {
		if got := imageOf(t, Picture{Under: under, CellSize: 1}); !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%T gives %v, want %v", under, got.Pix, want.Pix)
		}
	}
}

func TestUnderShowsThroughCells(t *testing.T) {
	for _, tt := range []struct {
		under color.Color
		want  [3]uint32 // an open cell, a closed one and a label
	}{
		{color.Black, [3]uint32{0x000000, 0x1f2431, 0x437eb3}},
		{color.White, [3]uint32{0xffffff, 0x858a97, 0x83bef3}},
		{color.Transparent, [3]uint32{0xffffff, 0x858a97, 0x83bef3}},
	} {
		p := Picture{Under: plainPhoto(3, 1, tt.under), Graph: grid.Graph{Open: drawn(".#.")}, Labels: digits("001"), CellSize: 1}
		for x, want := range tt.want {
			if got := imageOf(t, p).RGBAAt(x, 0); got != rgb(want) {
				t.Errorf("over %v, cell %d is %s, want #%06x", tt.under, x, hexColor(got), want)
			}
		}
	}
}

func TestLabelsStayApartOverAnyPhoto(t *testing.T) {
	labels := grid.New[int32](2*len(palette), 1) // with gaps, so each keeps its own color
	for i := range palette {
		labels.Set(image.Pt(2*i, 0), int32(i+1))
	}
	for _, under := range []color.Color{color.Black, color.Gray{128}, color.White} {
		img := imageOf(t, Picture{Under: plainPhoto(2*len(palette), 1, under), Labels: labels, CellSize: 1})
		seen := []color.RGBA{img.RGBAAt(1, 0)} // the photo itself
		for i := range palette {
			c := img.RGBAAt(2*i, 0)
			for _, other := range seen {
				if distance(c, other) < 40 {
					t.Errorf("over %v, %s and %s are too close", under, hexColor(c), hexColor(other))
				}
			}
			seen = append(seen, c)
		}
	}
}

type embeddedImage struct {
	X      float64 `xml:"x,attr"`
	Y      float64 `xml:"y,attr"`
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Href   string  `xml:"http://www.w3.org/1999/xlink href,attr"`
}

func embeddedImages(t *testing.T, p Picture) []embeddedImage {
	var doc struct {
		Images []embeddedImage `xml:"image"`
	}
	if err := xml.Unmarshal(written(t, "svg", p), &doc); err != nil {
		t.Fatal(err)
	}
	return doc.Images
}

func (e embeddedImage) decode(t *testing.T) image.Image {
	img, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.TrimPrefix(e.Href, "data:image/png;base64,"))))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestSVGEmbedsTheCells(t *testing.T) {
	for _, tt := range []struct {
		p    Picture
		box  [4]float64
		same int // the CellSize at which Image has the same pixels
	}{
		{Picture{Under: photo(3, 2), Labels: digits("010\n220"), CellSize: 20}, [4]float64{5, 5, 60, 40}, 1},
		{Picture{Under: photo(9000, 6)}, [4]float64{0, 0, 3000, 2}, 0},
	} {
		e := embeddedImages(t, tt.p)[0]
		if box := [4]float64{e.X, e.Y, e.Width, e.Height}; box != tt.box {
			t.Errorf("the image lies at %v, want %v", box, tt.box)
		}
		got := e.decode(t)
		tt.p.CellSize = tt.same
		if want := imageOf(t, tt.p); got.Bounds() != want.Rect || !bytes.Equal(got.(*image.RGBA).Pix, want.Pix) {
			t.Errorf("the embedded image of %v differs from Image", tt.p.Under.Bounds())
		}
	}
}

// Noise does not compress, so one PNG of it would take 5.2 MB.
func TestSVGOfALargePhotoIsInBands(t *testing.T) {
	gridtest.SkipIfShort(t)
	noise := image.NewRGBA(image.Rect(0, 0, 1000, 1300))
	if _, err := rand.NewChaCha8([32]byte{}).Read(noise.Pix); err != nil {
		t.Fatal(err)
	}
	for i := 3; i < len(noise.Pix); i += 4 {
		noise.Pix[i] = 255
	}
	whole := image.NewRGBA(noise.Rect)
	for _, e := range embeddedImages(t, Picture{Under: noise, CellSize: 2}) {
		band := e.decode(t)
		if len(e.Href) > 5_000_000 || e.X != 0 || e.Width != 2000 || e.Height != 2*float64(band.Bounds().Dy()) {
			t.Errorf("a band of %v takes %d bytes, and is %vx%v", band.Bounds(), len(e.Href), e.Width, e.Height)
		}
		draw.Draw(whole, band.Bounds().Add(image.Pt(0, int(e.Y)/2)), band, image.Point{}, draw.Src)
	}
	if !bytes.Equal(whole.Pix, noise.Pix) {
		t.Error("the bands do not make up the photo")
	}
}

func TestHexagonsTakeTheColorsOfUnder(t *testing.T) {
	p := Picture{Under: plainPhoto(2, 2, rgb(0x123456)), Graph: grid.Graph{Moves: grid.Hex}}
	if svg := string(written(t, "svg", p)); strings.Contains(svg, "<image") || !strings.Contains(svg, `fill="#123456"`) {
		t.Errorf("want hexagons of #123456, got\n%s", svg)
	}
}

func TestTerminalsLeaveUnderOut(t *testing.T) {
	plain := Picture{Graph: grid.Graph{Open: drawn(".#.")}, Labels: digits("001")}
	with := plain
	with.Under = photo(3, 1)
	for _, form := range []string{"text", "ansi"} {
		if got, want := written(t, form, with), written(t, form, plain); !bytes.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", form, got, want)
		}
	}
}
