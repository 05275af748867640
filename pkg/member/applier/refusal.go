package applier

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/flotilla-fleet/flotilla/pkg/content"
	"github.com/flotilla-fleet/flotilla/pkg/prose"
)

// explainRefusal words the API server's refusal of a manifest for the hub's status: short, and without the values
// of a Secret.
func explainRefusal(err error, desired *unstructured.Unstructured) error {
	var immutable []string
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && status.ErrStatus.Details != nil {
		for _, cause := range status.ErrStatus.Details.Causes {
			if strings.Contains(cause.Message, "immutable") || strings.Contains(cause.Message, "may not change") {
				immutable = append(immutable, cause.Field)
			}
		}
	}
	if len(immutable) > 0 {
		return fmt.Errorf("%s cannot be changed; give the object a new name, or delete it on the member to have it made again", prose.List(immutable))
	}
	if desired.GroupVersionKind().GroupKind() != content.SecretKind {
		return err
	}
	// An admission check may quote the object that it refuses.
	message := err.Error()
	for _, field := range []string{"data", "stringData"} {
		values, _, _ := unstructured.NestedStringMap(desired.Object, field)
		for _, value := range values {
			plain, _ := base64.StdEncoding.DecodeString(value)
			for _, spelling := range []string{value, base64.StdEncoding.EncodeToString([]byte(value)), string(plain)} {
				if spelling != "" && (strings.Contains(message, spelling) || strings.Contains(message, strings.Trim(strconv.Quote(spelling), `"`))) {
					return fmt.Errorf("it was refused (%s) in words that may quote its values, and that are withheld", apierrors.ReasonForError(err))
				}
			}
		}
	}
	return err
}
