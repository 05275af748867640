package content

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/crc32"

	"github.com/klauspost/compress/zstd"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	// maxChunk leaves room under a Secret's 1 MiB for data that does not compress.
	maxChunk = 960 << 10
	// meanChunk is about how far apart the cuts fall.
	meanChunk = 256 << 10
)

// Chunk is a piece of a bundle's lines: some whole ones, or a part of one that is too long for a chunk.
type Chunk struct {
	manifests []*Manifest
	// part counts the pieces of a long line from 1.
	part int
}

// Chunks cuts a bundle. Where a cut falls depends on the name and the rough size of the object before it, so an edit
// leaves the chunks around it as they were.
func (b Bundle) Chunks() []Chunk {
	var chunks []Chunk
	start, size := 0, 0
	cut := func(end int) {
		if end > start {
			chunks = append(chunks, Chunk{manifests: b[start:end]})
		}
		start, size = end, 0
	}
	for i, manifest := range b {
		line := len(manifest.JSON) + 1
		if size+line > maxChunk {
			cut(i)
		}
		if size += line; line > maxChunk {
			for part := range (line + maxChunk - 1) / maxChunk {
				chunks = append(chunks, Chunk{manifests: b[i : i+1], part: part + 1})
			}
			start, size = i+1, 0
		} else if size >= meanChunk/4 && int(crc32.ChecksumIEEE([]byte(manifest.Name))%meanChunk) < line {
			cut(i + 1)
		}
	}
	cut(len(b))
	return chunks
}

// Identity is the same for chunks with the same bytes, and far shorter than those.
func (c Chunk) Identity() []byte {
	identity := fmt.Appendf(nil, "%d/%d:", c.part, maxChunk)
	for _, manifest := range c.manifests {
		identity = append(identity, manifest.Hash[:]...)
	}
	return identity
}

// Pack gives the chunk as it is stored.
func (c Chunk) Pack() []byte {
	var lines []byte
	for _, manifest := range c.manifests {
		lines = append(append(lines, manifest.JSON...), '\n')
	}
	if c.part > 0 {
		lines = lines[(c.part-1)*maxChunk : min(c.part*maxChunk, len(lines))]
	}
	return Compress(lines)
}

// These constructors fail only on bad options.
var (
	encoder, _ = zstd.NewWriter(nil, zstd.WithWindowSize(1<<20), zstd.WithEncoderConcurrency(2), zstd.WithLowerEncoderMem(true))
	decoder, _ = zstd.NewReader(nil, zstd.WithDecoderMaxMemory(MaxBytes))
)

// Compress packs a chunk, or any other record.
func Compress(data []byte) []byte {
	return encoder.EncodeAll(data, nil)
}

// Decompress undoes Compress.
func Decompress(data []byte) ([]byte, error) {
	return decoder.DecodeAll(data, nil)
}

func parseLines(lines []byte) ([]*Manifest, error) {
	var manifests []*Manifest
	for line := range bytes.Lines(lines) {
		line = bytes.TrimSuffix(line, []byte("\n"))
		var head struct {
			APIVersion, Kind string
			Metadata         struct{ Namespace, Name string }
		}
		if json.Unmarshal(line, &head) != nil {
			return nil, ErrLost // The decoder's own error could quote a Secret.
		}
		gvk := schema.FromAPIVersionAndKind(head.APIVersion, head.Kind)
		id := ID{Group: gvk.Group, Kind: gvk.Kind, Namespace: head.Metadata.Namespace, Name: head.Metadata.Name}
		manifests = append(manifests, &Manifest{ID: id, Version: gvk.Version, JSON: line, Hash: sha256.Sum256(line)})
	}
	return manifests, nil
}
