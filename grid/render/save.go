package render

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
)

// Save writes the picture to a file: [Picture.Image] as PNG if the name ends in
// .png, or [Picture.WriteSVG] if it ends in .svg, in either letter case.
//
// It encodes the whole picture and then calls [os.WriteFile], so a picture that
// cannot be drawn leaves an older file as it was.
func (p Picture) Save(name string) error {
	var data bytes.Buffer
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png":
		img, err := p.Image()
		if err != nil {
			return err
		}
		if err := png.Encode(&data, img); err != nil {
			return fmt.Errorf("render: %w", err)
		}
	case ".svg":
		if err := p.WriteSVG(&data); err != nil {
			return err
		}
	default:
		return fmt.Errorf("render: cannot save %s: the name must end in .png or .svg", name)
	}
	if err := os.WriteFile(name, data.Bytes(), 0o666); err != nil {
		return fmt.Errorf("render: %w", err)
	}
	return nil
}
