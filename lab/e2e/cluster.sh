#!/usr/bin/env bash
# A real single-node Kubernetes cluster (kubelet, containerd, kube-proxy, CoreDNS)
# in its own mount, network, PID, UTS, IPC and cgroup namespaces. It has no link
# to the outside and pulls nothing. Needs root and cgroup v1.
#
#   cluster.sh up             start it, unless it is running, and wait until it can run pods
#   cluster.sh exec CMD...    run CMD inside it (kubectl, helm, buildah, ctr, ...)
#   cluster.sh down           stop it and delete all of its state
#   cluster.sh guard          do the same once standard input closes
#
# It works in target/e2e, where `cargo lab e2e` links kube-*, kubelet, kubectl, etcd and coredns into bin.
set -euo pipefail

SELF=$(readlink -f "$0")
E2E_DIR=$(readlink -m "$SELF/../../../target/e2e")
export PATH=$E2E_DIR/bin:$PATH:/usr/sbin:/sbin
STATE=$E2E_DIR/cluster

VOLUMES=64 # a released one is not used again
NODE=node1
NODE_IP=10.244.0.1 # the bridge; also the pods' gateway and DNS server
POD_CIDR=10.244.0.0/24
SERVICE_CIDR=10.96.0.0/16
API_SERVICE_IP=10.96.0.1
PAUSE_IMAGE=localhost/pause:1

die() { echo "cluster.sh: $*" >&2; exit 1; }

# wait_for SECONDS WHAT COMMAND...
wait_for() {
  local deadline=$((SECONDS + $1)) what=$2
  shift 2
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || die "timed out waiting for $what"
    sleep 0.25
  done
}

# ---------------------------------------------------------------- configuration

write_credentials() (
  cd "$STATE/etc"
  local key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30)
  openssl req -x509 "${key[@]}" -subj /CN=test-ca -keyout ca.key -out ca.crt
  issue() {
    openssl req -x509 "${key[@]}" -CA ca.crt -CAkey ca.key -keyout "$1.key" -out "$1.crt" \
      -subj "$2" -addext basicConstraints=CA:FALSE "${@:3}"
  }
  issue server /CN=server -addext \
    "subjectAltName=IP:$NODE_IP,IP:$API_SERVICE_IP,DNS:kubernetes.default.svc,DNS:kubernetes.default.svc.cluster.local"
  issue admin /O=system:masters/CN=admin
  openssl ecparam -name prime256v1 -genkey -noout -out sa.key
  cat >kubeconfig <<END
apiVersion: v1
kind: Config
current-context: test
contexts: [{name: test, context: {cluster: test, user: admin}}]
clusters: [{name: test, cluster: {server: "https://$NODE_IP:6443", certificate-authority: $PWD/ca.crt}}]
users: [{name: admin, user: {client-certificate: $PWD/admin.crt, client-key: $PWD/admin.key}}]
END
)

write_config() (
  cd "$STATE/etc"
  printf '127.0.0.1 localhost\n%s %s\n' "$NODE_IP" "$NODE" >"$STATE/overlay/etc/hosts"
  echo "nameserver $NODE_IP" >"$STATE/overlay/etc/resolv.conf"

  cat >containerd.toml <<END
version = 2
[plugins."io.containerd.internal.v1.opt"]
  path = "/var/lib/containerd/opt"
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "$PAUSE_IMAGE"
  restrict_oom_score_adj = true # no container outranks the machine's other processes
  disable_apparmor = true
  [plugins."io.containerd.grpc.v1.cri".cni]
    bin_dir = "/usr/lib/cni"
    conf_dir = "$PWD/cni"
END

  mkdir cni
  cat >cni/10-bridge.conflist <<END
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{
  "type": "bridge", "bridge": "cni0", "isDefaultGateway": true, "hairpinMode": true, "ipMasq": false,
  "ipam": {"type": "host-local", "ranges": [[{"subnet": "$POD_CIDR", "gateway": "$NODE_IP"}]]}
}]}
END

  cat >kubelet.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
tlsCertFile: $PWD/server.crt
tlsPrivateKeyFile: $PWD/server.key
authentication: {x509: {clientCAFile: $PWD/ca.crt}}
clusterDNS: [$NODE_IP]
clusterDomain: cluster.local
resolvConf: ""
cgroupDriver: cgroupfs
cgroupRoot: /                # the root of our cgroup namespace, not the machine's
failCgroupV1: false
failSwapOn: false
protectKernelDefaults: true  # fail rather than write a machine-wide sysctl
oomScoreAdj: 0
maxOpenFiles: $(ulimit -Hn)
volumePluginDir: /var/lib/kubelet/volume-plugins
evictionHard: {memory.available: "0%", nodefs.available: "0%", imagefs.available: "0%"}
imageGCHighThresholdPercent: 100 # a collected image could not be pulled again
syncFrequency: 10s               # ConfigMap and Secret volumes update sooner
END

  cat >kube-proxy.yaml <<END
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: {kubeconfig: $PWD/kubeconfig}
mode: iptables
clusterCIDR: $POD_CIDR
oomScoreAdj: 0
conntrack: {maxPerCore: 0} # the table size is machine-wide; leave it alone
END

  cat >Corefile <<END
cluster.local in-addr.arpa {
  bind $NODE_IP
  errors
  ready 127.0.0.1:8181
  kubernetes {
    kubeconfig $PWD/kubeconfig test
    pods insecure
  }
}
. {
  bind $NODE_IP
  template ANY ANY {
    rcode NXDOMAIN
  }
}
END
)

storage_manifests() {
  cat <<END
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
END
  local i
  for i in $(seq "$VOLUMES"); do
    mkdir -p "/var/lib/volumes/$i"
    cat <<END
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-$i}
spec:
  storageClassName: local
  capacity: {storage: 100Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /var/lib/volumes/$i}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [$NODE]}]
END
  done
}

# ------------------------------------------------------- inside the namespaces

isolate_mounts() {
  # The kubelet, containerd, CNI and buildah all write to fixed paths under these.
  mount --no-mtab -t tmpfs -o mode=755 tmpfs /run
  mount --bind "$STATE/var/lib" /var/lib
  mount --bind "$STATE/var/log" /var/log
  mount --bind "$STATE/var/tmp" /var/tmp
  mount -t overlay -o "lowerdir=/etc,upperdir=$STATE/overlay/etc,workdir=$STATE/overlay/work" overlay /etc

  # A sysfs for our network namespace, and cgroup mounts rooted at our own cgroup.
  umount --lazy /sys
  mount -t sysfs -o ro sysfs /sys
  mount -t tmpfs -o mode=755 tmpfs /sys/fs/cgroup
  local controllers dir
  while read -r controllers _; do
    dir=/sys/fs/cgroup/${controllers#name=}
    mkdir "$dir"
    mount -t cgroup -o "$controllers" cgroup "$dir"
  done <"$STATE/cgroups"

  # The kubelet insists on these machine-wide sysctls. Show it files holding the
  # values it wants, and make the real ones read-only.
  local setting file
  for dir in vm kernel fs; do mount --bind -o ro "/proc/sys/$dir" "/proc/sys/$dir"; done
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$(mktemp /run/sysctl.XXXXXX)
    echo "${setting#*=}" >"$file"
    mount --bind "$file" "/proc/sys/${setting%=*}"
  done

  # unshare cut propagation to the host, so this shares only among our own mounts.
  mount --make-rshared /
}

isolate_network() {
  hostname "$NODE"
  ip link set lo up
  # Without a fixed address, the bridge's MAC changes as pods come and go.
  ip link add cni0 address 02:00:00:00:00:01 type bridge
  ip addr add "$NODE_IP/${POD_CIDR#*/}" dev cni0
  ip link set cni0 up
  ip route add "$SERVICE_CIDR" dev cni0 # there is no default route
  echo 1 >/proc/sys/net/ipv4/ip_forward
  echo 1 >/proc/sys/net/bridge/bridge-nf-call-iptables
}

start() { "$@" >"$STATE/log/$1.log" 2>&1 & }

build_pause_image() {
  local container
  container=$(buildah from scratch)
  buildah copy --quiet "$container" /bin/busybox /busybox
  buildah config --entrypoint '["/busybox", "sleep", "inf"]' "$container"
  buildah commit --quiet --rm "$container" "docker-archive:/run/pause.tar:$PAUSE_IMAGE"
}

# PID 1 of the cluster. When it dies the kernel kills the rest and drops the mounts.
cmd_init() {
  (($$ == 1)) || die "_init is internal"
  isolate_mounts
  isolate_network
  cd "$STATE/etc"
  export KUBECONFIG=$PWD/kubeconfig KUBECACHEDIR=/run/kube-cache

  start containerd --config containerd.toml
  start etcd --data-dir /run/etcd --logger zap \
    --listen-client-urls http://127.0.0.1:2379 --advertise-client-urls http://127.0.0.1:2379
  start kube-apiserver --etcd-servers http://127.0.0.1:2379 \
    --advertise-address "$NODE_IP" --service-cluster-ip-range "$SERVICE_CIDR" \
    --tls-cert-file server.crt --tls-private-key-file server.key --client-ca-file ca.crt \
    --authorization-mode RBAC --service-account-issuer https://kubernetes.default.svc.cluster.local \
    --service-account-key-file sa.key --service-account-signing-key-file sa.key \
    --kubelet-client-certificate admin.crt --kubelet-client-key admin.key \
    --kubelet-certificate-authority ca.crt --kubelet-preferred-address-types InternalIP

  build_pause_image
  wait_for 30 containerd ctr version
  ctr --namespace k8s.io images import /run/pause.tar
  wait_for 90 "the API server" kubectl get --raw /readyz

  start kube-controller-manager --kubeconfig kubeconfig --leader-elect=false --secure-port 0 \
    --root-ca-file ca.crt --service-account-private-key-file sa.key \
    --flex-volume-plugin-dir /var/lib/kubelet/volume-plugins
  start kube-scheduler --kubeconfig kubeconfig --leader-elect=false --secure-port 0
  start kubelet --kubeconfig kubeconfig --config kubelet.yaml --node-ip "$NODE_IP"
  start coredns -conf Corefile
  wait_for 90 "the node to register" kubectl get node "$NODE"
  start kube-proxy --config kube-proxy.yaml
  storage_manifests | kubectl create -f -

  wait_for 90 "the node to be Ready" kubectl wait --for=condition=Ready "node/$NODE"
  wait_for 60 "the default ServiceAccount" kubectl get serviceaccount default
  wait_for 60 kube-proxy kubectl --server "https://$API_SERVICE_IP" --request-timeout 1s get --raw /readyz
  wait_for 60 CoreDNS getent hosts kubernetes.default.svc.cluster.local
  touch "$STATE/ready"
  wait # also reaps the orphans that are handed to PID 1
}

# ------------------------------------------------------------------ on the host

# One child of the caller's cgroup in each hierarchy, so its limits still apply.
create_cgroups() {
  local controllers path parent dir
  while IFS=: read -r _ controllers path; do
    [[ $controllers ]] || continue # the v2 hierarchy of a hybrid host
    parent=/sys/fs/cgroup/${controllers#name=}${path%/}
    dir=$parent/k8s-test-$$
    mkdir "$dir"
    echo "$controllers $dir" >>"$STATE/cgroups"
    if [[ $controllers == cpuset ]]; then
      cat "$parent/cpuset.cpus" >"$dir/cpuset.cpus"
      cat "$parent/cpuset.mems" >"$dir/cpuset.mems"
    fi
  done </proc/self/cgroup
}

join_cgroups() {
  local dir
  while read -r _ dir; do echo "$BASHPID" >"$dir/cgroup.procs"; done <"$STATE/cgroups"
}

remove_cgroups() {
  local dir
  while read -r _ dir; do
    [[ ! -d $dir ]] || find "$dir" -depth -type d -delete || return
  done <"$STATE/cgroups"
}

# Prints the host PID of the cluster's PID 1. The start time guards against PID reuse.
start_time() { cut -d' ' -f22 "/proc/$1/stat" 2>/dev/null; }
init_pid() {
  local pid started
  [[ -f $STATE/pid ]] && read -r pid started <"$STATE/pid" &&
    [[ $(start_time "$pid") == "$started" ]] && pgrep --parent "$pid"
}
settled() { [[ -e $STATE/ready ]] || ! init_pid; }

cmd_up() {
  ((EUID == 0)) || die "needs root"
  [[ -d /sys/fs/cgroup/memory ]] || die "needs cgroup v1"
  local path program
  for path in "$SELF" "$E2E_DIR"; do
    [[ ! $path =~ ^/(run|var/(lib|log|tmp))/ ]] || die "the cluster's own mounts would hide $path; move it"
  done
  for program in containerd runc buildah busybox ip iptables openssl pgrep /usr/lib/cni/bridge; do
    command -v "$program" >/dev/null || die "needs $program; .ci/prepare installs it"
  done
  if [[ -e $STATE/ready ]] && init_pid >/dev/null; then return; fi
  cmd_down
  mkdir -m 700 "$STATE"
  mkdir -p "$STATE"/{etc,log,overlay/{etc,work},var/{lib,log,tmp}}
  touch "$STATE/cgroups"
  write_credentials 2>"$STATE/log/openssl.log"
  write_config
  create_cgroups
  (
    join_cgroups
    exec env -i PATH="$PATH" HOME=/run \
      setsid unshare --mount --net --pid --uts --ipc --cgroup --propagation private \
      --fork --kill-child --mount-proc "$SELF" _init
  ) </dev/null >"$STATE/log/init.log" 2>&1 &
  echo "$! $(start_time $!)" >"$STATE/pid"
  wait_for 10 "the namespaces" init_pid
  wait_for 300 "the cluster" settled
  [[ -e $STATE/ready ]] || die "start-up failed: $(tail -n 10 "$STATE"/log/*.log)"
}

cmd_exec() {
  local pid
  (($#)) || die "exec needs a command"
  pid=$(init_pid) || die "the cluster is not running"
  join_cgroups
  exec nsenter --target "$pid" --mount --net --pid --uts --ipc --cgroup --wdns="$PWD" \
    env -u http_proxy -u https_proxy -u all_proxy -u HTTP_PROXY -u HTTPS_PROXY -u ALL_PROXY \
    KUBECONFIG="$STATE/etc/kubeconfig" KUBECACHEDIR=/run/kube-cache "$@"
}

cmd_down() {
  local pid
  [[ -e $STATE ]] || return 0
  [[ -f $STATE/cgroups ]] || die "$STATE was not made by this script"
  if pid=$(init_pid); then kill -KILL "$pid"; fi
  wait_for 30 "the cgroups to empty" remove_cgroups
  rm -rf --one-file-system "$STATE"
}

# The kernel closes a pipe however its writer ends, so this cleans up even after SIGKILL.
cmd_guard() {
  trap '' HUP INT TERM
  read -r _ || true
  cmd_down
}

case ${1:-} in
  up) cmd_up ;;
  down) cmd_down ;;
  exec) cmd_exec "${@:2}" ;;
  guard) cmd_guard ;;
  _init) cmd_init ;;
  *) die "usage: cluster.sh up | exec CMD... | down | guard" ;;
esac
