#!/usr/bin/env bash
# Builds the images under test from what is on this machine, and hands them to the node.
#
#   images.sh fetch WHAT           on the host: download what WHAT needs, which is
#                                  `operator`, `cassandra` (5.0), `cassandra-4.1`, `logger` or `medusa`
#   images.sh build WHAT IMAGE     in the cluster: build it
#   images.sh build wrapper IMAGE PROGRAM
#                                  in the cluster: an operator image around a program that is already built
#   images.sh pull IMAGE ARCHIVE   on the host: save an image from buildah's storage or from its registry
#   images.sh import ARCHIVE       in the cluster: hand that to the node
set -euo pipefail

HERE=$(dirname "$(readlink -f "$0")")
ROOT=$(readlink -f "$HERE/../..")
E2E_DIR=$ROOT/target/e2e
JARS=$E2E_DIR/jars # a folder for each version
POM=$HERE/cassandra/pom.xml
VERSION_5_0=$(grep -oP '(?<=<cassandra.version>)[^<]+' "$POM")
VERSION_4_1=4.1.10
JDK_11_PACKAGE=openjdk=11.0.30 # conda-forge's, since Debian 12 has no Java 11
JDK_11_PREFIX=$E2E_DIR/${JDK_11_PACKAGE/=/-}
JDK_11=${JAVA11_HOME:-$JDK_11_PREFIX/lib/jvm}
PACKAGES=$E2E_DIR/python # a folder for each image
PYTHON=/usr/bin/python3.11 # Debian's, which Medusa supports

die() { echo "images.sh: $*" >&2; exit 1; }

fetch() {
  case $1 in
    operator) cargo fetch --quiet --locked --manifest-path "$ROOT/Cargo.toml" ;;
    cassandra)
      fetch_jars "$VERSION_5_0"
      fetch_packages cassandra
      ;;
    cassandra-4.1)
      fetch_jars "$VERSION_4_1"
      fetch_packages cassandra
      fetch_jdk_11
      ;;
    medusa) fetch_packages medusa ;;
  esac
}

fetch_jars() {
  local target=$JARS/$1
  cmp --silent "$POM" "$target/pom.xml" && return
  rm -rf "$target"
  timeout --foreground 15m mvn --batch-mode --quiet --file "$POM" -Dcassandra.version="$1" \
    dependency:copy-dependencies -DincludeScope=runtime -DoutputDirectory="$target"
  cp "$POM" "$target/"
}

# The package's dependencies are for graphics and sound, or are libraries that the system has.
fetch_jdk_11() {
  [[ ${JAVA11_HOME:-} || -e $JDK_11_PREFIX/complete ]] && return
  command -v micromamba >/dev/null || die "Cassandra 4.1 needs Java 11; set JAVA11_HOME, or install micromamba"
  rm -rf "$JDK_11_PREFIX"
  timeout --foreground 15m micromamba create --yes --quiet --no-deps --prefix "$JDK_11_PREFIX" \
    --override-channels --channel conda-forge "$JDK_11_PACKAGE"
  touch "$JDK_11_PREFIX/complete"
}

fetch_packages() {
  local requirements=$HERE/$1/requirements.txt target=$PACKAGES/$1
  cmp --silent "$requirements" "$target/requirements.txt" && return
  rm -rf "$target"
  timeout --foreground 15m "$PYTHON" -m pip install --quiet --no-compile --root-user-action ignore \
    --ignore-installed --no-warn-conflicts --target "$target" --requirement "$requirements"
  cp "$requirements" "$target/"
}

# base_image NAME DIRECTORY [OPTIONS OF buildah config...]
base_image() {
  local container
  container=$(buildah from scratch)
  buildah copy --quiet "$container" "$2" /
  buildah config "${@:3}" "$container"
  buildah commit --quiet --rm "$container" "$1" >/dev/null
}

# bud IMAGE [OPTIONS OF buildah bud...]. The "host" network is the cluster's, which leads nowhere.
bud() {
  buildah bud --pull-never --network host --tag "docker-archive:$SCRATCH/image.tar:$1" "${@:2}"
  import "$SCRATCH/image.tar"
}

import() { ctr --namespace k8s.io images import "$1"; }

add_shell() {
  local applet
  install -D /bin/busybox "$1/bin/busybox"
  for applet in $(busybox --list); do [[ -e $1/bin/$applet ]] || ln -s busybox "$1/bin/$applet"; done
}

# add_libraries DIRECTORY PROGRAM... copies the system's libraries that the programs load.
add_libraries() {
  ldd "${@:2}" | grep -oP '\s\K/(usr/)?lib\S+(?= \()' | grep -v /jvm/ | sort -u | xargs cp -L --parents -t "$1"
}

# add_python DIRECTORY WHAT adds Python, with the packages that were fetched for that image.
add_python() {
  local lib=lib/${PYTHON##*/} modules
  install -D "$PYTHON" "$1/usr/bin/python3"
  mkdir -p "$1"/{etc,usr/lib,"usr/local/$lib"}
  tar -C /usr -c --dereference --exclude 'config-*' "$lib" | tar -C "$1/usr" -x
  cp -a "$PACKAGES/$2" "$1/usr/local/$lib/dist-packages"
  mapfile -t modules < <(find "$1/usr" -name '*.cpython-*.so' -o -name '*.abi3.so')
  add_libraries "$1" "$PYTHON" "${modules[@]}"
}

# The build image is an empty frame, into which this machine's compilers and crates are mounted.
build_operator() {
  local frame=$SCRATCH/frame dir
  mkdir -p "$frame"/{etc,tmp,cargo} "$E2E_DIR/build-cache"
  for dir in bin lib lib64; do ln -s "usr/$dir" "$frame/$dir"; done
  base_image localhost/frame "$frame" \
    --env PATH=/rust/bin:/usr/bin --env CARGO_HOME=/cargo --env CARGO_NET_OFFLINE=true
  # /usr is read-only, so the mount point of the Dockerfile's crate cache has to be there already.
  mkdir -p "$SCRATCH/local/cargo/registry"
  # buildah keeps cache mounts in TMPDIR.
  TMPDIR=$E2E_DIR/build-cache bud "$1" --build-arg BUILD_IMAGE=localhost/frame \
    --volume /usr:/usr:ro --volume "$SCRATCH/local:/usr/local" --volume /etc/alternatives:/etc/alternatives:ro \
    --volume "$(rustc --print sysroot):/rust:ro" --volume "${CARGO_HOME:-$HOME/.cargo}:/cargo:ro" "$ROOT"
}

build_wrapper() {
  install -D --strip "$2" "$SCRATCH/root/cassandra-operator"
  add_libraries "$SCRATCH/root" "$2"
  base_image localhost/wrapper "$SCRATCH/root" --user 65532:65532 --entrypoint '["/cassandra-operator"]'
  buildah push --quiet localhost/wrapper "docker-archive:$SCRATCH/image.tar:$1"
  import "$SCRATCH/image.tar"
}

# is_java MAJOR_VERSION JDK. conda-forge's JDK has no `release` file to read.
is_java() { [[ $("$2/bin/javac" -version 2>/dev/null) == "javac $1"* ]]; }

build_cassandra() {
  local jdk=${JAVA_HOME:-$(readlink -m "$(command -v javac)/../..")}
  is_java 17 "$jdk" || die "Cassandra 5.0 needs Java 17, which $jdk is not; set JAVA_HOME"
  cassandra_image "$1" "$VERSION_5_0" 17 "$jdk"
}

build_cassandra-4.1() {
  is_java 11 "$JDK_11" ||
    die "$JDK_11 is not Java 11; run 'images.sh fetch cassandra-4.1' on the host, or set JAVA11_HOME"
  cassandra_image "$1" "$VERSION_4_1" 11 "$JDK_11"
}

# cassandra_image IMAGE CASSANDRA_VERSION JAVA_VERSION JDK
cassandra_image() {
  local image=$1 version=$2 java=$3 jdk=$4 root=$SCRATCH/root jars=$JARS/$2
  [[ -f $jars/pom.xml ]] || die "Cassandra $version is not in $JARS; run 'images.sh fetch' for it on the host"
  add_shell "$root"
  mkdir -p "$root"/opt/{java,cassandra}
  # Debian's JDK links into /etc, and to files of packages that may not be installed.
  (cd "$jdk" && find -L bin conf lib -type f ! -name src.zip -exec cp --parents -t "$root/opt/java" {} +)
  install "$(command -v curl)" "$root/bin/curl"
  add_libraries "$root" "$root/bin/curl" "$jdk"/bin/java "$jdk"/lib/{server/libjvm,libzip}.so
  # Cassandra's jars hold native code that still asks for these parts of glibc.
  cp -L --parents -t "$root" /lib/"$(uname -m)"-linux-gnu/lib{dl.so.2,pthread.so.0,rt.so.1,util.so.1}
  cp -r "$jars" "$root/opt/cassandra/lib"
  mv "$root"/opt/cassandra/lib/jamm{-*,}.jar
  # Cassandra's jars name optional annotations and jars that are not there, which is no fault of this code.
  # The release is 11 for every image, so that a build for 5.0 rejects Java that 4.1 could not run.
  "$jdk/bin/javac" --release 11 -Xlint:all,-classfile,-path -Werror -proc:none -cp "$jars/*" \
    -d "$root/opt/stand-in" "$HERE"/cassandra/src/*.java
  add_python "$root" cassandra
  # As in Cassandra's own build. cqlsh otherwise begins its output with a warning.
  echo "version = '$version'" >"$root/usr/local/lib/${PYTHON##*/}/dist-packages/cqlshlib/serverversion.py"
  install -d -m 1777 "$root/tmp"
  base_image localhost/jars "$root" --env PATH=/opt/java/bin:/usr/bin:/bin
  bud "$image" --quiet --build-arg BASE_IMAGE=localhost/jars --build-arg "SERIES=${version%.*}" \
    --build-arg "JAVA=$java" "$HERE/cassandra"
}

build_logger() {
  add_shell "$SCRATCH/root"
  base_image localhost/shell "$SCRATCH/root" --env PATH=/bin
  bud "$1" --quiet --build-arg BASE_IMAGE=localhost/shell "$HERE/logger"
}

build_medusa() {
  add_shell "$SCRATCH/root"
  add_python "$SCRATCH/root" medusa
  base_image localhost/python "$SCRATCH/root" --env PATH=/usr/bin:/bin
  bud "$1" --quiet --build-arg BASE_IMAGE=localhost/python "$HERE/medusa"
}

build() {
  SCRATCH=$(mktemp -d -p /var/tmp)
  trap 'rm -rf "$SCRATCH"; buildah rmi --all --force >/dev/null' EXIT
  "build_$1" "${@:2}"
}

pull() {
  timeout --foreground 30m buildah pull --quiet --policy missing "$1"
  rm -f "$2"
  buildah push --quiet "$1" "docker-archive:$2:$1"
}

case ${1:-} in
  fetch | build | pull | import) "$@" ;;
  *) die "usage: images.sh fetch WHAT | build WHAT IMAGE | pull IMAGE ARCHIVE | import ARCHIVE" ;;
esac
