// Package ownership reads an object's managed fields: who set what.
package ownership

import (
	"hash/crc32"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// Managers lists the managers that own the field at a path of keys.
func Managers(entries []metav1.ManagedFieldsEntry, keys ...string) []string {
	path := make(fieldpath.Path, len(keys))
	for i := range keys {
		path[i].FieldName = &keys[i]
	}
	var managers []string
	for _, entry := range entries {
		if fieldsOf(entry).Has(path) {
			managers = append(managers, entry.Manager)
		}
	}
	return managers
}

// Fingerprint identifies the set of fields that a manager has applied and still owns. Whoever changes or removes
// one of those fields takes it from the manager, so the fingerprint shows drift without the fields' values.
func Fingerprint(entries []metav1.ManagedFieldsEntry, manager string) uint32 {
	for _, entry := range entries {
		if entry.Manager == manager && entry.Operation == metav1.ManagedFieldsOperationApply && entry.Subresource == "" {
			// Encoded afresh, since the same set is spelt differently by different routes.
			canonical, _ := fieldsOf(entry).ToJSON()
			return crc32.ChecksumIEEE(canonical)
		}
	}
	return 0
}

// LatestOther names the manager, other than one, that last wrote anything but the status.
func LatestOther(entries []metav1.ManagedFieldsEntry, manager string) string {
	var latest metav1.ManagedFieldsEntry
	for _, entry := range entries {
		if entry.Manager != manager && entry.Subresource != "status" && !entry.Time.Before(latest.Time) {
			latest = entry
		}
	}
	return latest.Manager
}

func fieldsOf(entry metav1.ManagedFieldsEntry) *fieldpath.Set {
	fields := &fieldpath.Set{}
	if entry.FieldsV1 != nil {
		_ = fields.FromJSON(entry.FieldsV1.GetRawReader()) // The API server wrote it.
	}
	return fields
}
