package e2e_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"golang.org/x/sync/errgroup"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/flotilla-fleet/flotilla/apis/cluster"
	"github.com/flotilla-fleet/flotilla/pkg/install"
	"github.com/flotilla-fleet/flotilla/pkg/sandbox/sandboxtest"
)

func serveDashboard(kubeconfig string) (address string) {
	GinkgoHelper()
	session := run([]string{"KUBECONFIG=" + kubeconfig}, "kubectl-fleet", "dashboard")
	Eventually(session).Should(gbytes.Say("/\n"))
	return regexp.MustCompile(`http://\S+`).FindString(string(session.Out.Contents()))
}

// page is a tab of headless Chromium, which can resolve no name.
type page struct{ context.Context }

func open(address string) page {
	GinkgoHelper()
	program, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		Skip("chromium is not on the PATH")
	}
	Expect(err).NotTo(HaveOccurred())
	browser, quit := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1400, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	tab, _ := chromedp.NewContext(browser)
	DeferCleanup(quit)
	p := page{tab}
	p.do(chromedp.Navigate(address))
	return p
}

func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	GinkgoHelper()
	Expect(chromedp.Do(p, actions...)).To(Succeed())
}

// texts reads the elements that match, each as a line.
func (p page) texts(selector string) func() (string, error) {
	script := fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.innerText.replace(/\s+/g, " ").trim()).join("\n")`, selector)
	return func() (string, error) { return chromedp.Run(p, chromedp.Evaluate[string](script)) }
}

var _ = Describe("The dashboard", func() {
	It("shows clusters and placements as they change, and a placement's rollout and explanation", func() {
		emptyFleet()
		tab := open(serveDashboard(hub.Kubeconfig))
		Eventually(tab.texts("#clusters tbody tr")).Should(ContainSubstring("eastus Healthy 3 11.6 of 11.6 41.1 of 41.1 GiB $0.048 $0.576"))

		ns, web := newWeb(1, "3")
		p := place(selecting(ns.selector()), cheapest())
		Eventually(tab.texts("#clusters tbody tr")).Should(ContainSubstring("eastus Healthy 3 8.6 of 11.6"))
		Eventually(tab.texts("#grid tbody tr")).Should(Equal(p.name + " Available 1 of 1 0 $0.1492 ●"))
		Expect(tab.texts(`#grid td[title="eastus: Available"]`)()).To(Equal("●"))

		tab.do(chromedp.Click(chromedp.CSS("#grid a")))
		Eventually(tab.texts("#explanation tbody tr")).Should(MatchRegexp(`^eastus yes 1 Now .*\ncentralindia no .* needs 3 CPU on one node; largest is 1.9\n`))
		web.patch(hub, `spec: {template: {spec: {nodeSelector: {no: node}}}}`)
		Eventually(tab.texts("#rollout tbody tr")).Should(MatchRegexp(`^eastus 1 Progressing .*Deployment \S+/web`))
	})

	It("refuses other hosts, other origins, writes, and those without its address", func() {
		address := serveDashboard(hub.Kubeconfig)
		status := func(method, address string, spoil func(*http.Request)) int {
			request, err := http.NewRequest(method, address, nil)
			Expect(err).NotTo(HaveOccurred())
			spoil(request)
			response, err := http.DefaultClient.Do(request)
			Expect(err).NotTo(HaveOccurred())
			defer response.Body.Close()
			return response.StatusCode
		}
		plain := func(*http.Request) {}
		Expect(status("GET", address+"fleet", plain)).To(Equal(http.StatusOK))
		Expect(status("GET", address+"fleet", func(r *http.Request) { r.Host = "example.com" })).To(Equal(http.StatusForbidden))
		Expect(status("GET", address+"fleet", func(r *http.Request) { r.Header.Set("Origin", "http://example.com") })).To(Equal(http.StatusForbidden))
		Expect(status("GET", address+"fleet", func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "same-site") })).To(Equal(http.StatusForbidden))
		Expect(status("POST", address+"fleet", plain)).To(Equal(http.StatusMethodNotAllowed))
		parsed, _ := url.Parse(address)
		Expect(parsed.Hostname()).To(Equal("127.0.0.1"))
		Expect(status("GET", "http://"+parsed.Host+"/fleet", plain)).To(Equal(http.StatusNotFound))
	})

	It("has only the user's own rights", func() {
		_, identity := register(unique("guest"))
		Expect(fleetError("dashboard", "--kubeconfig", kubeconfigOf(identity))).To(ContainSubstring("is forbidden"))

		viewer := ref{"v1", "ServiceAccount", "default", unique("viewer")}.apply(hub)
		ref{"rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "", viewer.name}.apply(hub,
			`roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flotilla-viewer}, subjects: [{kind: ServiceAccount, namespace: default, name: `+viewer.name+`}]`)
		config, err := hub.ConfigOf(ctx, "default", viewer.name)
		Expect(err).NotTo(HaveOccurred())
		Eventually(open(serveDashboard(kubeconfigOf(config))).texts("#totals")).Should(MatchRegexp(`^3 of \d clusters healthy`))
	})

	It("pages and filters 1,000 clusters, keeps their text as text, and says when the hub is away", func() {
		large, err := sandboxtest.New().StartAPIServer(ctx, "large")
		Expect(err).NotTo(HaveOccurred())
		Expect(install.Hub(ctx, large.Client)).To(Succeed())
		const markup = `<img src=x onerror="document.title=1">`
		var group errgroup.Group
		group.SetLimit(16)
		for i := range 1000 {
			group.Go(func() error {
				member := &cluster.MemberCluster{Name: fmt.Sprintf("c%03d", i), Spec: cluster.MemberClusterSpec{Identity: rbacv1.Subject{Kind: "User", Name: "a"}}}
				if err := large.Client.Create(ctx, member); err != nil || i == 777 {
					return err
				}
				member.Status.Conditions = []metav1.Condition{{Type: "Healthy", Status: "True", Reason: "Healthy", LastTransitionTime: metav1.Now()}}
				member.Status.Properties = map[cluster.PropertyName]cluster.PropertyValue{cluster.NodeCountProperty: {Value: markup, ObservationTime: metav1.Now()}}
				return large.Client.Status().Update(ctx, member)
			})
		}
		Expect(group.Wait()).To(Succeed())

		tab := open(serveDashboard(large.Kubeconfig))
		names := tab.texts("#clusters tbody th")
		Eventually(names).Should(WithTransform(strings.Fields, And(HaveLen(25), ContainElements("c777", "c000", "c023"))))
		Expect(tab.texts("#clusters tbody tr")()).To(ContainSubstring("c000 Healthy " + markup))
		tab.do(chromedp.Click(chromedp.CSS("#cluster-pages button:last-child")))
		Eventually(names).Should(HavePrefix("c024\n"))
		tab.do(chromedp.SendKeys(chromedp.CSS("#cluster-filter"), "c99"))
		Eventually(names).Should(WithTransform(strings.Fields, HaveLen(10)))

		start := stopped(large.APIServer)
		Eventually(tab.texts("#trouble:not([hidden])")).Should(ContainSubstring("nothing listens there"))
		start()
		Eventually(tab.texts("#trouble:not([hidden])"), "2m").Should(BeEmpty())
	})
})
