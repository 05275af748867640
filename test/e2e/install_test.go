package e2e_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/flotilla-fleet/flotilla/charts"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
	"github.com/flotilla-fleet/flotilla/pkg/twins"
)

// narrowRights lets the member agent place only what these specs do, so that a right of its own that is missing shows.
const narrowRights = `
offline: true
config: {tokenRenewalPeriod: 2s}
rbac: {placementRules: [{apiGroups: [""], resources: [namespaces, configmaps], verbs: ["*"]}]}
autoscaler: {driver: kwok, pools: ["0:2:burst"]}
`

var _ = Describe("From bare clusters", Ordered, func() {
	var center, edge *sandbox.Cluster
	var kubeconfig string
	var hubPods []*sandbox.Pod
	var memberPod *sandbox.Pod
	var p crp
	system, member := namespace("fleet-system"), memberCluster("edge")
	ns := namespace("shop")
	settings, credentials := ns.configMap("settings"), system.secret("hub-credentials")
	account := func(name string) ref { return ref{"v1", "ServiceAccount", "fleet-member-edge", name} }

	start := func(args ...string) *gexec.Session {
		return run([]string{"KUBECONFIG=" + kubeconfig, "HOME=" + filepath.Dir(kubeconfig)}, "kubectl-fleet", append(args, "--hub-context", "hub")...)
	}
	// deployed returns once a chart's Deployment is new or has changed.
	deployed := func(c *sandbox.Cluster, chart string, begin func()) {
		GinkgoHelper()
		version := system.deployment("flotilla-"+chart).field(c, "{.metadata.uid}{.metadata.generation}")
		before, _ := version()
		begin()
		Eventually(version).ShouldNot(Equal(before))
	}
	newPod := func(c *sandbox.Cluster, chart string) *sandbox.Pod {
		GinkgoHelper()
		pod, err := c.NewPod(ctx, chart)
		Expect(err).NotTo(HaveOccurred())
		Expect(pod.Start()).To(Succeed())
		return pod
	}
	// join runs the verb with changed values, and replaces the agent's pod as its cluster would.
	join := func(args ...string) (session *gexec.Session) {
		GinkgoHelper()
		deployed(edge, charts.Member, func() { session = start(append([]string{"join", "--member-context", "edge"}, args...)...) })
		if memberPod != nil {
			memberPod.Terminate()
		}
		memberPod = newPod(edge, charts.Member)
		return session
	}
	delivers := func() {
		GinkgoHelper()
		value := unique("value")
		settings.patch(center, "data: {v: "+value+"}")
		Eventually(settings.field(edge, "{.data.v}")).Should(Equal(value))
	}
	withToken := func(key string) kubernetes.Interface {
		var secret corev1.Secret
		Expect(edge.Client.Get(ctx, client.ObjectKey{Namespace: system.name, Name: credentials.name}, &secret)).To(Succeed())
		config := rest.CopyConfig(center.Config)
		config.BearerToken = string(secret.Data[key])
		return kubernetes.NewForConfigOrDie(config)
	}
	mint := func(as kubernetes.Interface, account ref, life time.Duration) error {
		request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(life.Seconds()))}}
		_, err := as.CoreV1().ServiceAccounts(account.namespace).CreateToken(ctx, account.name, request, metav1.CreateOptions{})
		return err
	}

	BeforeAll(func() {
		own, pool := sandboxtest.New(), sandbox.Pool{Name: "general", Region: "eastus", Size: sandbox.D4sV3, Count: 2}
		var err error
		center, err = own.StartCluster(ctx, "hub", pool)
		Expect(err).NotTo(HaveOccurred())
		edge, err = own.StartCluster(ctx, "edge", pool, sandbox.Pool{Name: "burst", Region: "eastus", Size: sandbox.D4sV3, MaxCount: 2})
		Expect(err).NotTo(HaveOccurred())
		kubeconfig = filepath.Join(own.Dir, "kubeconfig")
		Expect(sandbox.WriteKubeconfig(kubeconfig, "edge", map[string]*rest.Config{"hub": center.Config, "edge": edge.Config, "west": west.Config})).To(Succeed())
		for _, c := range []*sandbox.Cluster{center, edge} {
			system.apply(c, `metadata: {labels: {pod-security.kubernetes.io/enforce: restricted}}`)
		}
		p = crp{crpRef("shop"), center}
	})

	JustAfterEach(func() {
		for _, pod := range append(slices.Clone(hubPods), memberPod) {
			if pod != nil && CurrentSpecReport().Failed() {
				GinkgoWriter.Printf("--- %s:\n%s\n", pod.Name, pod.LogTail(8))
			}
		}
	})

	It("init makes a hub of two replicas", func() {
		Eventually(start("join", "--member-context", "edge").Err).Should(gbytes.Say("is not a fleet's hub"))
		Eventually(start("init").Err).Should(gbytes.Say("say with --registry"))
		Eventually(start("init", "--registry", "example.com/fleet", "--set", "replicas=3").Err).Should(gbytes.Say("replicas.* not allowed"))

		var session *gexec.Session
		deployed(center, charts.Hub, func() { session = start("init", "--registry", "example.com/fleet") })
		Eventually(session).Should(gbytes.Say("Waiting: the agent is installing the fleet's API"))
		hubPods = []*sandbox.Pod{newPod(center, charts.Hub), newPod(center, charts.Hub)}
		Eventually(session).Should(gexec.Exit(0))
		Expect(system.deployment("flotilla-hub-agent").read(center, "{.status.readyReplicas} "+image)).To(Equal("2 example.com/fleet/hub-agent:v0.1.0"))
		for _, webhooks := range []client.ObjectList{&admissionv1.ValidatingWebhookConfigurationList{}, &admissionv1.MutatingWebhookConfigurationList{}} {
			Expect(twins.List[client.Object](ctx, center.Client, webhooks)).To(BeEmpty(), "a webhook would keep the agent's own pods from starting")
		}
		Eventually(start("init")).Should(gexec.Exit(0))
		Eventually(start("version")).Should(gbytes.Say("Hub: v0.1.0"))
	})

	It("join says what is wrong with an address or an authority, and can be repeated until it works", func() {
		values := tempFile("values.yaml", narrowRights)
		session := join("-f", values, "--labels", "environment=prod", "--hub-url", "https://"+unusedAddress())
		Eventually(session).Should(gbytes.Say("the agent says: .*nothing listens there: check the address and port"))
		Eventually(session.Interrupt()).Should(gexec.Exit(1))

		session = join("--hub-url", center.Config.Host, "--hub-ca-file", tempFile("ca.crt", string(west.Config.CAData)))
		Eventually(session).Should(gbytes.Say("the agent says: .*check the certificate authority"))
		Eventually(session.Interrupt()).Should(gexec.Exit(1))

		Eventually(join()).Should(gexec.Exit(0))
		Expect(member.read(center, "{.metadata.labels.environment}")).To(Equal("prod"))
		Expect(system.deployment("flotilla-member-agent").read(edge, image)).To(Equal("example.com/fleet/member-agent:v0.1.0"))
		Eventually(start("join", "--member-context", "edge")).Should(gexec.Exit(0))
		Eventually(start("join", "--member-context", "edge", "--cluster-name", "other").Err).Should(gbytes.Say("has joined as edge"))
		Eventually(start("join", "--member-context", "west", "--cluster-name", "edge").Err).Should(gbytes.Say("member edge is another cluster"))
	})

	It("a placement arrives, and both agents have the rights that they need", func() {
		ns.apply(center)
		settings.apply(center, `data: {v: "1"}`)
		p.apply(center, specOf(selecting(ns.selector())))
		Eventually(start("rollout", "status", "shop")).Should(gexec.Exit(0))
		Expect(settings.read(edge, "{.data.v}")).To(Equal("1"))

		web := namespace("local").apply(edge).deployment("web").apply(edge, deploymentSpec(3, "3"))
		Eventually(web.field(edge, "{.status.readyReplicas}")).Should(Equal("3"))
		Eventually(get("http://" + memberPod.Addresses["metrics"] + "/metrics")).Should(And(
			ContainSubstring("fleet_joined 1"), ContainSubstring(`fleet_autoscaler_nodes_total{action="add",pool="burst",result="ok"} 1`)))
		for _, pod := range append(slices.Clone(hubPods), memberPod) {
			Expect(pod.LogTail(1000)).NotTo(MatchRegexp(`(?i)forbidden: User \S+fleet-system`))
			Expect(http.Get("http://" + pod.Addresses["probes"] + "/readyz")).To(HaveHTTPStatus(http.StatusOK))
		}
	})

	It("the member renews its token as it runs, and neither of its credentials can do more", func() {
		member.patch(center, `spec: {heartbeatPeriodSeconds: 1}`)
		token := credentials.field(edge, "{.data.token}")
		for range 2 {
			Eventually(token).ShouldNot(Equal(credentials.read(edge, "{.data.token}")))
		}
		delivers()
		Expect(get("http://" + memberPod.Addresses["metrics"] + "/metrics")()).To(MatchRegexp(`fleet_hub_token_expiry_timestamp_seconds [1-9]\.\d+e\+09`))

		neighbour := memberCluster("edge-2").apply(center, `spec: {identity: {kind: ServiceAccount, name: fleet-member}}`)
		theirs := ref{"v1", "ServiceAccount", "fleet-member-" + neighbour.name, "fleet-member"}
		theirs.shouldArrive(center)
		for _, key := range []string{"token", "recovery-token"} {
			Expect(mint(withToken(key), theirs, time.Hour)).To(MatchError(apierrors.IsForbidden, "IsForbidden"))
			Expect(mint(withToken(key), account("fleet-member"), time.Hour)).To(Succeed())
			Expect(mint(withToken(key), account("fleet-member"), 25*time.Hour)).To(MatchError(ContainSubstring("lasts at most 24 hours")))
			Expect(mint(withToken(key), account("fleet-recovery"), time.Hour)).To(MatchError(apierrors.IsForbidden, "IsForbidden"))
		}
		_, err := withToken("recovery-token").CoreV1().Secrets("fleet-content").Get(ctx, "any", metav1.GetOptions{})
		Expect(err).To(MatchError(apierrors.IsForbidden, "IsForbidden"))
	})

	It("it recovers from a void token, unless the recovery credential is revoked too", func() {
		recoveries := func() int { return strings.Count(memberPod.LogTail(1000), "Got a token with the recovery credential") }
		before := recoveries()
		account("fleet-member").delete(center)
		Eventually(recoveries).Should(BeNumerically(">", before))
		delivers()

		recovery := withToken("recovery-token")
		namespace("fleet-member-edge").secret("fleet-recovery").delete(center)
		Eventually(func() error { return mint(recovery, account("fleet-member"), time.Hour) }).Should(MatchError(apierrors.IsUnauthorized, "IsUnauthorized"))
		account("fleet-member").delete(center)
		Eventually(member.condition(center, "Healthy")).Should(HavePrefix("False HeartbeatsMissed"))
		Expect(memberPod.LogTail(20)).To(ContainSubstring("run `kubectl fleet join` again"))
		Eventually(start("join", "--member-context", "edge")).Should(gexec.Exit(0))
		delivers()
	})

	It("the standby takes over from a leader that dies", func() {
		leads := func(pod *sandbox.Pod) bool {
			metrics, _ := get("http://" + pod.Addresses["metrics"] + "/metrics")()
			return strings.Contains(metrics, "fleet_member_healthy")
		}
		leader := slices.IndexFunc(hubPods, leads)
		Expect(leads(hubPods[1-leader])).To(BeFalse())
		hubPods[leader].Kill()
		delivers()
		Expect(leads(hubPods[1-leader])).To(BeTrue())
		Expect(get("http://"+hubPods[1-leader].Addresses["metrics"]+"/metrics")()).To(
			ContainSubstring(`leader_election_master_status{name="hub-agent.agent.kubernetes-fleet.io"} 1`), "an alert goes by it")
	})

	Context("a member can sign in with", func() {
		own := system.secret("own")
		var identity *rest.Config
		BeforeAll(func() {
			ref{"v1", "ServiceAccount", system.name, "own"}.apply(center)
			var err error
			identity, err = center.ConfigOf(ctx, system.name, "own")
			Expect(err).NotTo(HaveOccurred())
		})
		joins := func(args ...string) {
			GinkgoHelper()
			Eventually(join(args...)).Should(gexec.Exit(0))
			delivers()
		}

		It("a token in a Secret, as under KubeFleet", func() {
			namespace("default").secret("hub-kubeconfig-secret").apply(edge, "stringData: {token: "+identity.BearerToken+"}")
			joins("--identity", "ServiceAccount:fleet-system/own", "--set", "config.provider=secret,autoscaler.driver=", "--set", "autoscaler.pools=null")
			account("fleet-recovery").shouldGo(center)
		})

		It("a token in a file", func() {
			joins("--set", "config.provider=file,config.tokenFile="+tempFile("token", identity.BearerToken+"\n"))
		})

		It("a kubeconfig", func() {
			text, err := os.ReadFile(kubeconfigOf(identity))
			Expect(err).NotTo(HaveOccurred())
			own.apply(edge, fmt.Sprintf("stringData: {kubeconfig: %q}", text))
			joins("--set", "useKubeconfig=true,config.hubKubeconfigSecretName=own")
		})

		It("Entra ID, by workload identity and by managed identity", func() {
			env := fakeEntra(identity.BearerToken)
			const azure = "useKubeconfig=false,config.provider=azure,azure.clientid=the-client,offline=false,propertyProvider=generic"
			joins("--set", azure, "-f", env("AZURE_AUTHORITY_HOST", "AZURE_FEDERATED_TOKEN_FILE", "AZURE_TENANT_ID", "SSL_CERT_FILE"))
			joins("-f", env("IDENTITY_ENDPOINT", "IDENTITY_HEADER", "SSL_CERT_FILE"))
		})

		It("a client certificate", func() {
			certificate, key := clientCertificate(center, "edge-agent")
			own.apply(edge, fmt.Sprintf("stringData: {tls.crt: %q, tls.key: %q}", certificate, key))
			joins("--identity", "User:edge-agent", "--set", "useCAAuth=true,config.identitySecretName=own,offline=true")
		})
	})

	It("what the agent's rights do not cover fails, and is counted", func() {
		ns.secret("denied").apply(center)
		Eventually(p.step("Applied")).Should(And(HavePrefix("False"), ContainSubstring("forbidden")))
		Expect(get("http://" + memberPod.Addresses["metrics"] + "/metrics")()).To(MatchRegexp(`fleet_apply_errors_total\{reason="\w+"\} [1-9]`))
	})

	It("leave undoes the join, and the workloads stay", func() {
		stillThere := watched(edge, ns, settings)
		Eventually(start("leave", "--member-context", "west", "--cluster-name", "edge").Err).Should(gbytes.Say("is another cluster"))
		Eventually(start("leave", "--member-context", "edge")).Should(gexec.Exit(0))
		Expect(member.read(center, identity)).To(Equal(absent))
		namespace("fleet-member-edge").shouldGo(center)
		for _, r := range []ref{system.deployment("flotilla-member-agent"), credentials, clusterRole("flotilla-member-agent-placements")} {
			r.shouldGo(edge)
		}
		Eventually(start("leave", "--member-context", "edge")).Should(gexec.Exit(0))
		stillThere(Default)
	})
})

// fakeEntra gives out one token, for AKS's scope and one client. The function writes values that set some of the
// variables which lead azidentity to it.
func fakeEntra(token string) (values func(names ...string) string) {
	const application = "6dae42f8-4368-4678-94ff-3960e28e3630"
	routes := http.NewServeMux()
	server := httptest.NewTLSServer(routes)
	DeferCleanup(server.Close)
	grant := func(w http.ResponseWriter, r *http.Request, proven bool) {
		if !proven || r.FormValue("client_id") != "the-client" || !strings.HasPrefix(r.FormValue("scope")+r.FormValue("resource"), application) {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		fmt.Fprintf(w, `{"token_type":"Bearer","expires_in":3600,"access_token":%q}`, token)
	}
	routes.HandleFunc("GET /tenant/v2.0/.well-known/openid-configuration", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"issuer":"%[1]s/v2.0","authorization_endpoint":"%[1]s/authorize","token_endpoint":"%[1]s/token"}`, server.URL+"/tenant")
	})
	routes.HandleFunc("POST /tenant/token", func(w http.ResponseWriter, r *http.Request) {
		grant(w, r, r.FormValue("client_assertion") == "federated")
	})
	routes.HandleFunc("GET /managed", func(w http.ResponseWriter, r *http.Request) {
		grant(w, r, r.Header.Get("X-Identity-Header") == "proof")
	})
	variables := map[string]string{
		"AZURE_AUTHORITY_HOST": server.URL, "AZURE_TENANT_ID": "tenant", "AZURE_FEDERATED_TOKEN_FILE": tempFile("token", "federated"),
		"IDENTITY_ENDPOINT": server.URL + "/managed", "IDENTITY_HEADER": "proof",
		"SSL_CERT_FILE": tempFile("ca.crt", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))),
	}
	return func(names ...string) string {
		text := "extraEnv:\n"
		for _, name := range names {
			text += fmt.Sprintf("- {name: %s, value: %q}\n", name, variables[name])
		}
		return tempFile("values.yaml", text)
	}
}

func clientCertificate(c *sandbox.Cluster, user string) (certificate, key []byte) {
	GinkgoHelper()
	public, private, err := ed25519.GenerateKey(nil)
	Expect(err).NotTo(HaveOccurred())
	certificate, err = x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject: pkix.Name{CommonName: user}, NotAfter: time.Now().Add(time.Hour), ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}, c.ClientCA, public, c.ClientCAKey)
	Expect(err).NotTo(HaveOccurred())
	key, err = x509.MarshalPKCS8PrivateKey(private)
	Expect(err).NotTo(HaveOccurred())
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
}
