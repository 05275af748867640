CONTROLLER_GEN_VERSION := v0.23.0
GOLANGCI_LINT_VERSION  := v2.16.0
CRD_REF_DOCS_VERSION   := v0.3.0

# Tools are installed by version under bin/tools, so they stay out of go.mod.
TOOLS          := $(CURDIR)/bin/tools
CONTROLLER_GEN := $(TOOLS)/$(CONTROLLER_GEN_VERSION)/controller-gen
GOLANGCI_LINT  := $(TOOLS)/$(GOLANGCI_LINT_VERSION)/golangci-lint
CRD_REF_DOCS   := $(TOOLS)/$(CRD_REF_DOCS_VERSION)/crd-ref-docs

# What `make dist` builds. The sandbox is in the archives for Linux, and the agents' images are made from them.
VERSION   ?= $(shell sed -n 's/^var Number = "\(.*\)"/\1/p' pkg/version/version.go)
PLATFORMS ?= $(shell go env GOOS)-$(shell go env GOARCH)
STAMP     := -X github.com/flotilla-fleet/flotilla/pkg/version.Number=$(VERSION)

SEEDS ?= 1 2 3 4 5

# With RACE=1, the agents, the plugin and the tests have the race detector. The control planes do not.
export RACE

.PHONY: build demo dist images test chaos bench lint vet generate verify clean

build: ## Put every program in bin/.
	@[ -x bin/fleet-sandbox ] || echo "The first build compiles Kubernetes: up to ten minutes on two cores."
	go build -ldflags "-s -w" -o bin/ $(if $(RACE),./cmd/fleet-sandbox,./cmd/...)
	$(if $(RACE),go build -race -ldflags "-s -w" -o bin/ ./cmd/hub-agent ./cmd/member-agent ./cmd/kubectl-fleet)
	@ln -sf kubectl-fleet bin/kubectl_complete-fleet

demo: build ## Start a sandbox fleet and place two applications on it.
	@bin/fleet-sandbox --demo --write-kubeconfig bin/sandbox.kubeconfig

dist: ## Put static programs for PLATFORMS, their archives, the packaged charts and checksums in dist/.
	rm -rf dist && mkdir dist
	set -e; for platform in $(PLATFORMS); do \
		programs=./cmd/kubectl-fleet; [ $${platform%-*} != linux ] || programs=./cmd/...; \
		CGO_ENABLED=0 GOOS=$${platform%-*} GOARCH=$${platform#*-} go build -trimpath -ldflags "-s -w $(STAMP)" -o dist/$$platform/ $$programs; \
		[ $${platform%-*} = windows ] || ln -s kubectl-fleet dist/$$platform/kubectl_complete-fleet; \
		cp LICENSE dist/$$platform/; \
		tar -C dist/$$platform -czf dist/flotilla-$(VERSION)-$$platform.tar.gz $$(ls dist/$$platform); \
	done
	go run -ldflags "$(STAMP)" ./tools/package-charts dist
	cd dist && sha256sum *gz > SHA256SUMS

images: ## Build the agents' images from dist/, and push them to REGISTRY.
	@[ -n "$(REGISTRY)" ] || { echo "Say where to push them: make images REGISTRY=registry.example.com/flotilla"; exit 1; }
	set -e; for agent in hub-agent member-agent; do \
		docker buildx build --push --platform $$(cd dist && echo linux-* | tr ' -' ',/') --build-arg AGENT=$$agent -t $(REGISTRY)/$$agent:$(VERSION) .; \
	done

test: build ## Run every test. The suites run the programs in bin/, which Go's test cache cannot see.
	RAPID_SEED=$${RAPID_SEED:-1} go test $(if $(RACE),-race) -count=1 -timeout 60m ./...

chaos: $(SEEDS:%=chaos-%) ## Inject 200 faults for each of SEEDS. With -j, seeds run side by side.

chaos-%: build
	go test -count=1 -timeout 2h -v ./test/chaos -ginkgo.label-filter '!once' -seed $* -rounds 8 -faults 25

bench: build ## Time deliveries beside the floor. Run it on a quiet machine.
	go test -run '^$$' -bench . -benchtime 1x -timeout 1h ./test/bench

lint: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run

vet:
	go vet ./...

generate: $(CONTROLLER_GEN) $(CRD_REF_DOCS) ## Regenerate deep-copy code, CRDs and the API reference from apis/.
	rm -f pkg/install/crds/*.yaml
	$(CONTROLLER_GEN) object crd paths=./apis/... output:crd:dir=pkg/install/crds
	$(CONTROLLER_GEN) crd:maxDescLen=0 paths=sigs.k8s.io/cluster-inventory-api/apis/... output:crd:dir=pkg/install/crds
	rm pkg/install/crds/*_placementdecisions.yaml
	$(CRD_REF_DOCS) --log-level error --source-path apis --config tools/api-reference/config.yaml --renderer markdown --output-path docs/api.md

GENERATED = find apis pkg/install/crds docs/api.md -type f | sort | xargs cksum

verify: ## Fail if go.mod or a generated file is out of date.
	go mod tidy -diff
	@before=$$($(GENERATED)) && $(MAKE) -s generate && [ "$$before" = "$$($(GENERATED))" ] \
		|| { echo "Generated files were out of date: run 'make generate' and commit the result."; exit 1; }

clean:
	rm -rf bin dist

$(CONTROLLER_GEN):
	GOBIN=$(@D) go install sigs.k8s.io/controller-tools/cmd/controller-gen@$(CONTROLLER_GEN_VERSION)

$(GOLANGCI_LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

$(CRD_REF_DOCS):
	GOBIN=$(@D) go install github.com/elastic/crd-ref-docs@$(CRD_REF_DOCS_VERSION)
