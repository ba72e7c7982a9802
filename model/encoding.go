package model

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is how a file's Text is stored. The zero value is plain UTF-8.
type Encoding struct {
	UTF16     bool
	BigEndian bool
	BOM       bool
	// CROnly is true where every line ends in a bare CR. Text holds LF in their place.
	CROnly bool
}

const bom = "\ufeff"

var (
	errBinary      = errors.New("a binary file, not text")
	errBrokenUTF16 = errors.New("not valid UTF-16: a character is cut in half")
)

// decode turns stored bytes into text, such that encode gives the same bytes back.
func decode(raw string) (string, Encoding, error) {
	encoding := sniffUTF16(raw)
	text := raw
	if encoding.UTF16 {
		units := make([]uint16, len(raw)/2)
		for i := range units {
			units[i] = encoding.order().Uint16([]byte(raw[2*i : 2*i+2]))
		}
		text = string(utf16.Decode(units))
		if string(encoding.encode(text)) != raw {
			return "", Encoding{}, errBrokenUTF16
		}
	}
	if strings.IndexByte(text, 0) >= 0 {
		return "", Encoding{}, errBinary
	}
	text, encoding.BOM = strings.CutPrefix(text, bom)
	if !strings.Contains(text, "\n") && strings.Contains(text, "\r") {
		text, encoding.CROnly = strings.ReplaceAll(text, "\r", "\n"), true
	}
	return text, encoding, nil
}

// sniffUTF16 knows UTF-16 by its byte order mark, or by two ASCII characters padded with zeros.
func sniffUTF16(raw string) Encoding {
	ascii := func(b byte) bool { return b >= '\t' && b < utf8.RuneSelf }
	switch {
	case strings.HasPrefix(raw, "\xff\xfe"):
		return Encoding{UTF16: true}
	case strings.HasPrefix(raw, "\xfe\xff"):
		return Encoding{UTF16: true, BigEndian: true}
	case len(raw) < 4 || len(raw)%2 == 1:
	case ascii(raw[0]) && raw[1] == 0 && ascii(raw[2]) && raw[3] == 0:
		return Encoding{UTF16: true}
	case raw[0] == 0 && ascii(raw[1]) && raw[2] == 0 && ascii(raw[3]):
		return Encoding{UTF16: true, BigEndian: true}
	}
	return Encoding{}
}

func (e Encoding) order() binary.ByteOrder {
	if e.BigEndian {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

func (e Encoding) encode(text string) []byte {
	if e.CROnly {
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	if e.BOM {
		text = bom + text
	}
	if !e.UTF16 {
		return []byte(text)
	}
	units := utf16.Encode([]rune(text))
	raw := make([]byte, 2*len(units))
	for i, unit := range units {
		e.order().PutUint16(raw[2*i:], unit)
	}
	return raw
}
