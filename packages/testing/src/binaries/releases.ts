/** A program that the control plane or a test runs. */
export type Tool =
  'etcd' | 'kube-apiserver' | 'kube-controller-manager' | 'kubectl' | 'helm' | 'crane' | 'kustomize' | 'flux';

/** Where the makers of a tool publish it. */
export interface Download {
  readonly url: string;
  /** Holds the SHA-256 of `url`: alone, or in lines of `sha256sum` output. */
  readonly checksumUrl: string;
  /** The program's path in the archive, when `url` is an archive. */
  readonly member?: string;
}

interface Release {
  /** A conda-forge package and its version. */
  readonly conda: string;
  readonly upstream: (os: string, arch: string) => Download;
}

const KUBERNETES = '1.34.3';
const ETCD = '3.6.5';
const HELM = '4.2.0';
const CRANE = '0.21.6';
const KUSTOMIZE = '5.8.1';
const FLUX = '2.8.8';

const kubernetes = (tool: Tool, conda: string): Release => ({
  conda: `${conda}=${KUBERNETES}`,
  upstream: (os, arch) => {
    const url = `https://dl.k8s.io/release/v${KUBERNETES}/bin/${os}/${arch}/${tool}`;
    return { url, checksumUrl: `${url}.sha256` };
  },
});

export const releases: Record<Tool, Release> = {
  'kube-apiserver': kubernetes('kube-apiserver', 'kubernetes-server'),
  'kube-controller-manager': kubernetes('kube-controller-manager', 'kubernetes-server'),
  kubectl: kubernetes('kubectl', 'kubernetes-client'),
  etcd: {
    conda: 'etcd=3.4.16',
    upstream: (os, arch) => {
      const folder = `https://github.com/etcd-io/etcd/releases/download/v${ETCD}`;
      const name = `etcd-v${ETCD}-${os}-${arch}`;
      return { url: `${folder}/${name}.tar.gz`, checksumUrl: `${folder}/SHA256SUMS`, member: `${name}/etcd` };
    },
  },
  helm: {
    conda: `kubernetes-helm=${HELM}`,
    upstream: (os, arch) => {
      const url = `https://get.helm.sh/helm-v${HELM}-${os}-${arch}.tar.gz`;
      return { url, checksumUrl: `${url}.sha256sum`, member: `${os}-${arch}/helm` };
    },
  },
  kustomize: {
    conda: `kustomize=${KUSTOMIZE}`,
    upstream: (os, arch) => {
      const folder = `https://github.com/kubernetes-sigs/kustomize/releases/download/kustomize/v${KUSTOMIZE}`;
      const url = `${folder}/kustomize_v${KUSTOMIZE}_${os}_${arch}.tar.gz`;
      return { url, checksumUrl: `${folder}/checksums.txt`, member: 'kustomize' };
    },
  },
  flux: {
    conda: `flux=${FLUX}`,
    upstream: (os, arch) => {
      const release = `https://github.com/fluxcd/flux2/releases/download/v${FLUX}/flux_${FLUX}`;
      return { url: `${release}_${os}_${arch}.tar.gz`, checksumUrl: `${release}_checksums.txt`, member: 'flux' };
    },
  },
  crane: {
    conda: `crane=${CRANE}`,
    upstream: (os, arch) => {
      const folder = `https://github.com/google/go-containerregistry/releases/download/v${CRANE}`;
      const platform = `${os === 'darwin' ? 'Darwin' : 'Linux'}_${arch === 'amd64' ? 'x86_64' : arch}`;
      const url = `${folder}/go-containerregistry_${platform}.tar.gz`;
      return { url, checksumUrl: `${folder}/checksums.txt`, member: 'crane' };
    },
  },
};
