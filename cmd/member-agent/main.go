// Command member-agent joins a cluster to a fleet.
package main

import (
	"context"
	"os"
	"time"

	"github.com/flotilla-fleet/flotilla/pkg/daemon"
	"github.com/flotilla-fleet/flotilla/pkg/member"
	"github.com/flotilla-fleet/flotilla/pkg/pricing/azure"
)

func main() {
	var o member.Options
	cmd := daemon.Command("member-agent", "Join a cluster to a fleet", func(ctx context.Context, d *daemon.Daemon) error {
		return member.Run(ctx, d, o)
	})
	flags := cmd.Flags()
	flags.StringVar(&o.Hub.Kubeconfig, "hub-kubeconfig", "", "kubeconfig of the hub, with the member's own identity (default: HUB_SERVER_URL and its companions)")
	flags.StringVar(&o.Hub.ClusterName, "cluster-name", "", "name of this cluster's MemberCluster (default: MEMBER_CLUSTER_NAME)")
	flags.BoolVar(&o.Hub.UseCertificate, "use-ca-auth", false, "with HUB_SERVER_URL, sign in with IDENTITY_CERT and IDENTITY_KEY in place of a token")
	flags.BoolVar(&o.Hub.Insecure, "tls-insecure", false, "with HUB_SERVER_URL, do not verify the hub's certificate")
	flags.StringVar(&o.PropertyProvider, "property-provider", "auto", "auto, azure, aws or generic")
	flags.StringVar(&o.Region, "region", "", "region whose prices apply (default: each node's label)")
	flags.StringVar(&o.PriceFile, "price-file", "", "YAML or CSV file of your own prices, which come before all others")
	flags.StringVar(&o.AzurePricesURL, "azure-prices-url", azure.RetailPricesURL, "address of Azure's Retail Prices API, or of a mirror")
	flags.BoolVar(&o.Offline, "offline", false, "make no call to any cloud")
	flags.BoolVar(&o.ReportNamespaces, "enable-namespace-collection-in-property-provider", false,
		"report the cluster's namespaces, so that a ResourcePlacement picks it only if it has its namespace")
	flags.DurationVar(&o.RemovalGrace, "removal-grace-period", 10*time.Minute,
		"how long a Namespace, CRD or volume claim is kept after it drops out of a selection")
	if cmd.Execute() != nil {
		os.Exit(1)
	}
}
