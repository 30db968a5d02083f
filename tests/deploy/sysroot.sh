#!/bin/sh
# Unpacks Debian's packages for another architecture, and all that they need, into a folder.
#
#   sysroot.sh FOLDER ARCHITECTURE PACKAGE...
#
# apt is given a state of its own, so this needs no root and changes nothing on the machine.
set -eu

folder=$1
architecture=$2
shift 2
state=$folder.apt
rm -rf "$folder" "$state"
mkdir -p "$state/lists/partial" "$state/archives/partial" "$state/root"
touch "$state/status"

other_apt() {
    apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" \
        -o "Dir::State::lists=$state/lists" -o "Dir::State::status=$state/status" \
        -o "Dir::Cache=$state" -o Acquire::Languages=none "$@"
}

# One broken source fails the update, though the others may have all that is needed.
other_apt update || true
other_apt install --download-only --no-install-recommends "$@"
for package in "$state"/archives/*.deb; do
    dpkg-deb --extract "$package" "$state/root"
done
# A link to an absolute path would lead out of the folder.
find "$state/root" -lname '/*' -exec sh -c 'ln -sfn "$1$(readlink "$2")" "$2"' sh "$folder" {} \;
mv "$state/root" "$folder"
rm -rf "$state"
