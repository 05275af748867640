package content

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"hash/crc32"

	"github.com/klauspost/compress/zstd"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/flotilla-fleet/flotilla/apis/placement"
)

const (
	// maxChunk leaves room under a Secret's 1 MiB for data that does not compress.
	maxChunk = 960 << 10
	// meanChunk is about how far apart the cuts fall.
	meanChunk = 256 << 10
)

// Chunks cuts the bundle's lines into pieces. Where a cut falls depends on the name and the rough size of the object
// before it, so an edit leaves the chunks around it as they were.
func (b Bundle) Chunks() [][]byte {
	var chunks [][]byte
	var open []byte
	for _, manifest := range b {
		open = append(append(open, manifest.JSON...), '\n')
		for len(open) > maxChunk {
			chunks, open = append(chunks, open[:maxChunk:maxChunk]), open[maxChunk:]
		}
		if len(open) >= meanChunk/4 && int(crc32.ChecksumIEEE([]byte(manifest.Name))%meanChunk) < len(manifest.JSON) {
			chunks, open = append(chunks, open), nil
		}
	}
	if len(open) > 0 {
		chunks = append(chunks, open)
	}
	return chunks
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

// Decode joins chunks into the bundle that ref describes. It returns all of that bundle or an error.
func Decode(chunks [][]byte, ref placement.ContentRef) (Bundle, error) {
	var manifests []*Manifest
	for line := range bytes.Lines(bytes.Join(chunks, nil)) {
		line = bytes.TrimSuffix(line, []byte("\n"))
		var head struct {
			APIVersion, Kind string
			Metadata         struct{ Namespace, Name string }
		}
		if json.Unmarshal(line, &head) != nil {
			return nil, errors.New("the content is not JSON") // The decoder's own error could quote a Secret.
		}
		gvk := schema.FromAPIVersionAndKind(head.APIVersion, head.Kind)
		id := ID{Group: gvk.Group, Kind: gvk.Kind, Namespace: head.Metadata.Namespace, Name: head.Metadata.Name}
		manifests = append(manifests, &Manifest{Ref: Ref{ID: id, Version: gvk.Version}, JSON: line, Hash: sha256.Sum256(line)})
	}
	bundle, err := NewBundle(manifests)
	if err != nil {
		return nil, err
	}
	if bundle.Digest() != ref.Digest || len(bundle) != int(ref.Objects) {
		return nil, errors.New("the content does not match its digest")
	}
	return bundle, nil
}
