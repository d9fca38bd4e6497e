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

/** As Go names it, such as `darwin` and `arm64`. */
export interface Platform {
  readonly os: string;
  readonly arch: string;
}

interface Release {
  /** A conda-forge package and its version. */
  readonly conda: string;
  /** Without it, conda-forge builds that package for every platform. */
  readonly isOnConda?: (platform: Platform) => boolean;
  /** Gives nothing if the makers publish none for the platform. */
  readonly upstream: (platform: Platform) => Download | undefined;
}

export const thisPlatform = (): Platform => ({
  os: process.platform,
  arch: process.arch === 'x64' ? 'amd64' : process.arch,
});

const isAppleSilicon = ({ os, arch }: Platform): boolean => os === 'darwin' && arch === 'arm64';

const KUBERNETES = '1.34.3';
const ETCD = '3.6.5';
const HELM = '4.2.0';
const CRANE = '0.21.6';
const KUSTOMIZE = '5.8.1';
const FLUX = '2.8.8';

function kubernetesDownload(tool: Tool, { os, arch }: Platform): Download {
  const url = `https://dl.k8s.io/release/v${KUBERNETES}/bin/${os}/${arch}/${tool}`;
  return { url, checksumUrl: `${url}.sha256` };
}

/** Kubernetes publishes its servers for Linux only. conda-forge builds them for Apple Silicon too. */
const server = (tool: Tool): Release => ({
  conda: `kubernetes-server=${KUBERNETES}`,
  isOnConda: (platform) => platform.os === 'linux' || isAppleSilicon(platform),
  upstream: (platform) => (platform.os === 'linux' ? kubernetesDownload(tool, platform) : undefined),
});

export const releases: Record<Tool, Release> = {
  'kube-apiserver': server('kube-apiserver'),
  'kube-controller-manager': server('kube-controller-manager'),
  kubectl: {
    conda: `kubernetes-client=${KUBERNETES}`,
    upstream: (platform) => kubernetesDownload('kubectl', platform),
  },
  etcd: {
    conda: 'etcd=3.4.16',
    isOnConda: (platform) => !isAppleSilicon(platform),
    upstream: ({ os, arch }) => {
      const folder = `https://github.com/etcd-io/etcd/releases/download/v${ETCD}`;
      const name = `etcd-v${ETCD}-${os}-${arch}`;
      const archive = os === 'linux' ? 'tar.gz' : 'zip';
      return { url: `${folder}/${name}.${archive}`, checksumUrl: `${folder}/SHA256SUMS`, member: `${name}/etcd` };
    },
  },
  helm: {
    conda: `kubernetes-helm=${HELM}`,
    upstream: ({ os, arch }) => {
      const url = `https://get.helm.sh/helm-v${HELM}-${os}-${arch}.tar.gz`;
      return { url, checksumUrl: `${url}.sha256sum`, member: `${os}-${arch}/helm` };
    },
  },
  kustomize: {
    conda: `kustomize=${KUSTOMIZE}`,
    upstream: ({ os, arch }) => {
      const folder = `https://github.com/kubernetes-sigs/kustomize/releases/download/kustomize/v${KUSTOMIZE}`;
      const url = `${folder}/kustomize_v${KUSTOMIZE}_${os}_${arch}.tar.gz`;
      return { url, checksumUrl: `${folder}/checksums.txt`, member: 'kustomize' };
    },
  },
  flux: {
    conda: `flux=${FLUX}`,
    upstream: ({ os, arch }) => {
      const release = `https://github.com/fluxcd/flux2/releases/download/v${FLUX}/flux_${FLUX}`;
      return { url: `${release}_${os}_${arch}.tar.gz`, checksumUrl: `${release}_checksums.txt`, member: 'flux' };
    },
  },
  crane: {
    conda: `crane=${CRANE}`,
    upstream: ({ os, arch }) => {
      const folder = `https://github.com/google/go-containerregistry/releases/download/v${CRANE}`;
      const platform = `${os === 'darwin' ? 'Darwin' : 'Linux'}_${arch === 'amd64' ? 'x86_64' : arch}`;
      const url = `${folder}/go-containerregistry_${platform}.tar.gz`;
      return { url, checksumUrl: `${folder}/checksums.txt`, member: 'crane' };
    },
  },
};
