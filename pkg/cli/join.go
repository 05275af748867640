package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/flotilla-fleet/flotilla/apis/agent"
	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/charts"
	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/release"
	"github.com/flotilla-fleet/flotilla/pkg/version"
)

// member is a cluster that is to join or to leave.
type member struct {
	*connection
	id      types.UID
	release *release.Release
	// values are those of its release, and name is what they call it. Both are empty if it has none.
	values release.Values
	name   string
}

// openMember words its own errors, which would otherwise be taken for the hub's.
func (a *app) openMember(ctx context.Context, contextName string) (m *member, err error) {
	flags := newFlags()
	flags.KubeConfig, flags.CacheDir, flags.Timeout, flags.Context = a.flags.KubeConfig, a.flags.CacheDir, a.flags.Timeout, &contextName
	m = &member{}
	if m.connection, err = connect(flags); err != nil {
		return nil, fmt.Errorf("--member-context: %w", err)
	}
	if m.id, err = daemon.ClusterID(ctx, m); err != nil {
		return nil, errors.New("--member-context: " + daemon.Explain(m.config.Host, err).Error())
	}
	if m.release, err = release.Open(flags, charts.Member); err == nil {
		m.values, err = m.release.Values()
	}
	m.name = textAt(m.values, "config.memberClusterName")
	return m, err
}

// checkIs keeps two clusters from sharing a name, and so an identity.
func (m *member) checkIs(record *cluster.MemberCluster) error {
	if id := record.Annotations[cluster.ClusterIDAnnotation]; id != "" && id != string(m.id) {
		return fmt.Errorf("the hub's member %s is another cluster; if that one is gone, run `kubectl fleet leave --cluster-name %[1]s --force`", record.Name)
	}
	return nil
}

// joining is one run of the verb.
type joining struct {
	chartOptions
	context, name, hubURL, hubCAFile, identity string
	labels                                     map[string]string

	out    io.Writer
	hub    *connection
	member *member
}

func (a *app) joinCommand() *cobra.Command {
	var j joining
	cmd := &cobra.Command{
		Use:     "join --member-context CONTEXT",
		Short:   "Join a cluster to the fleet, or upgrade its agent",
		Example: "  kubectl fleet join --hub-context hub --member-context east --labels environment=prod",
		Args:    cobra.NoArgs,
	}
	j.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&j.context, "member-context", "", "the cluster's context")
	flags.StringVar(&j.name, "cluster-name", "", "its name in the fleet (default: the context's)")
	flags.StringToStringVar(&j.labels, "labels", nil, "labels for its MemberCluster")
	flags.StringVar(&j.hubURL, "hub-url", "", "the hub's address as the member's pods reach it (default: that in the kubeconfig)")
	flags.StringVar(&j.hubCAFile, "hub-ca-file", "", "the hub's certificate authority (default: that in the kubeconfig)")
	flags.StringVar(&j.identity, "identity", "", "with credentials of your own, who the member is: User:NAME, Group:NAME or ServiceAccount:NAMESPACE/NAME")
	cmd.MarkFlagsOneRequired("member-context")
	return a.onHub(cmd, func(ctx context.Context, hub *connection, _ []string) (err error) {
		ctx, cancel := a.limited(ctx)
		defer cancel()
		if j.member, err = a.openMember(ctx, j.context); err != nil {
			return err
		}
		j.out, j.hub = cmd.OutOrStdout(), hub
		return j.run(ctx)
	})
}

// run checks all that it can before it changes either cluster.
func (j *joining) run(ctx context.Context) error {
	if err := j.chooseName(); err != nil {
		return err
	}
	record := &cluster.MemberCluster{Name: j.name}
	if err := j.hub.Get(ctx, client.ObjectKeyFromObject(record), record); client.IgnoreNotFound(err) != nil {
		return err
	} else if record.DeletionTimestamp != nil {
		return fmt.Errorf("%s is still leaving; finish that with `kubectl fleet leave`", j.name)
	}
	values, err := j.chartValues(record)
	if err != nil {
		return err
	}
	renews := textAt(values, "config.provider") == "renewing" && values["useCAAuth"] != true && values["useKubeconfig"] != true
	identity, err := j.chooseIdentity(record, renews)
	if err := cmp.Or(err, j.member.checkIs(record), j.member.release.Check(ctx, values)); err != nil {
		return err
	}

	say(j.out, "Registering %s on the hub.", j.name)
	if err := j.register(ctx, record, identity); err != nil {
		return err
	}
	if renews {
		if err := j.handOverRecovery(ctx); err != nil {
			return err
		}
	}
	say(j.out, "Installing the member agent %s on %s.", version.Number, j.member.config.Host)
	before, err := j.member.agentState(ctx)
	if err == nil {
		err = j.member.release.Apply(ctx, values)
	}
	if err != nil || !j.wait {
		return err
	}
	if err := await(ctx, j.out, func() (string, error) { return j.pending(ctx, before) }); err != nil {
		return err
	}
	say(j.out, "%s has joined, and is healthy.", j.name)
	return nil
}

func (j *joining) chooseName() error {
	j.name = cmp.Or(j.name, j.member.name, j.context)
	if problems := validation.IsDNS1123Label(j.name); len(problems) > 0 {
		return fmt.Errorf("%q cannot be a member's name, which has up to 63 small letters, digits and hyphens; give one with --cluster-name", j.name)
	}
	if j.member.name != "" && j.member.name != j.name {
		return fmt.Errorf("the cluster has joined as %s; run `kubectl fleet leave` first", j.member.name)
	}
	return nil
}

func (j *joining) chooseIdentity(record *cluster.MemberCluster, renews bool) (rbacv1.Subject, error) {
	kind, name, _ := strings.Cut(j.identity, ":")
	namespace, account, _ := strings.Cut(name, "/")
	switch {
	case renews && j.identity != "":
		return rbacv1.Subject{}, errors.New("--identity goes with credentials of your own: set config.provider, useCAAuth or useKubeconfig")
	case renews:
		return rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: agent.MemberAccount}, nil
	case j.identity == "" && record.UID != "" && record.Spec.Identity.Name != agent.MemberAccount:
		return record.Spec.Identity, nil
	case kind == rbacv1.ServiceAccountKind && namespace != "" && account != "":
		return rbacv1.Subject{Kind: kind, Namespace: namespace, Name: account}, nil
	case (kind == rbacv1.UserKind || kind == rbacv1.GroupKind) && name != "":
		return rbacv1.Subject{Kind: kind, Name: name}, nil
	default:
		return rbacv1.Subject{}, errors.New("with credentials of your own, give --identity as User:NAME, Group:NAME or ServiceAccount:NAMESPACE/NAME")
	}
}

func (j *joining) register(ctx context.Context, record *cluster.MemberCluster, identity rbacv1.Subject) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		_, err := controllerutil.CreateOrUpdate(ctx, j.hub, record, func() error {
			record.Labels, record.Spec.Identity = labels.Merge(record.Labels, j.labels), identity
			metav1.SetMetaDataAnnotation(&record.ObjectMeta, cluster.ClusterIDAnnotation, string(j.member.id))
			return nil
		})
		return err
	})
}
