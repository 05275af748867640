package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/pkg/freshness"
)

// An outage that outlasts these two is noticed. Even the quickest restore of etcd takes longer.
const (
	pulseInterval = time.Second
	secondTry     = 200 * time.Millisecond
)

// Life is an agent's time between two starts. An API server that has been away may come back with older data, which no
// watch would show. So after an outage, or any other sign of a restore, the process starts anew, with nothing in memory.
type Life struct {
	causes chan error
}

// NewLife makes a life that has not begun.
func NewLife() Life {
	return Life{causes: make(chan error, 1)}
}

// StartAfresh ends the life, and returns at once. The first cause is logged.
func (l Life) StartAfresh(cause error) {
	select {
	case l.causes <- cause:
	default:
	}
}

// Run runs the manager until the context ends.
func (l Life) Run(ctx context.Context, mgr ctrl.Manager) error {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() { l.StartAfresh(awaitOutage(running, mgr.GetAPIReader())) }()
	go func() { stop(<-l.causes) }()
	if err := mgr.Start(running); running.Err() == nil || ctx.Err() != nil {
		return err
	}
	mgr.GetLogger().Error(context.Cause(running), "Stopped, and starting afresh once the API server answers; what is placed keeps running")
	_ = wait.PollUntilContextCancel(ctx, pulseInterval, true, func(ctx context.Context) (bool, error) { // It fails only with the context.
		_, err := pulse(ctx, mgr.GetAPIReader())
		return err == nil, nil
	})
	program, err := os.Executable()
	if err != nil || ctx.Err() != nil {
		return err
	}
	return syscall.Exec(program, os.Args, os.Environ())
}

// awaitOutage takes neither slow answers nor throttling for an outage: a restart would add to the load.
func awaitOutage(ctx context.Context, live client.Reader) error {
	var latest string
	return wait.PollUntilContextCancel(ctx, pulseInterval, true, func(ctx context.Context) (bool, error) {
		version, err := pulse(ctx, live)
		if err != nil {
			time.Sleep(secondTry)
			version, err = pulse(ctx, live)
		}
		switch {
		case apierrors.IsTooManyRequests(err):
		case err != nil:
			return false, fmt.Errorf("the API server is away: %w", err)
		case latest != "" && freshness.Newer(latest, version):
			return false, errors.New("the API server's resource versions went back, as after a restore")
		default:
			latest = version
		}
		return false, nil
	})
}

// pulse gives the API server's present resource version.
func pulse(ctx context.Context, live client.Reader) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var one corev1.NamespaceList
	err := live.List(ctx, &one, client.MatchingFields{metav1.ObjectNameField: metav1.NamespaceSystem})
	return one.ResourceVersion, err
}
