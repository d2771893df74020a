#!/bin/sh
# Builds release archives of the command, and their checksums, in dist/VERSION.
#
#   tools/release.sh v1.0.0 [OS/ARCH...]
set -eu

case ${1:-} in
*[!0-9A-Za-z.+-]* | [!v]* | '') echo "usage: $0 vX.Y.Z [OS/ARCH...]" >&2 && exit 2 ;;
esac
version=$1
shift
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

cd "$(dirname "$0")/.."
dist=$PWD/dist/$version
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$dist"

for target; do
	export CGO_ENABLED=0 GOOS="${target%/*}" GOARCH="${target#*/}"
	name=svcmine-$version-$GOOS-$GOARCH
	licenses=$stage/$name/licenses
	mkdir -p "$licenses"
	go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/svcmine
	cp -R LICENSE README.md docs "$stage/$name"
	mkdir "$stage/$name/sample"
	cp -R sample/*.tsv sample/specs "$stage/$name/sample"

	# All that is linked in asks for its notice to travel with the program.
	cp text/wordnet/LICENSE "$licenses/WordNet"
	cp "$(go env GOROOT)/LICENSE" "$licenses/Go"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/svcmine | sort -u |
		while read -r module folder; do
			find "$folder" -maxdepth 2 -type f \( -ipath "$folder/licen[cs]e*" -o -iname 'copying*' -o -iname 'notice*' \) \
				-exec cat {} + >"$licenses/$(echo "$module" | tr / _)"
		done

	if [ "$GOOS" = windows ]; then
		(cd "$stage" && zip -qr - "$name") >"$dist/$name.zip"
	else
		tar -C "$stage" -czf "$dist/$name.tar.gz" "$name"
	fi
done

cd "$dist"
shasum -a 256 svcmine-* | tee SHA256SUMS
