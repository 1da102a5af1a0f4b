#!/usr/bin/env bash
# cpack's tarball and .deb hold what cmake --install gives, and the .deb installs beside other back ends'.
# Arguments: the build tree, its back end, and a prefix installed from it.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
tree=$1 backend=$2 prefix=$3
cd "$scratch"

rm -rf "$tree/packages"
expect 0 "" cpack --config "$tree/CPackConfig.cmake" -B "$tree/packages"
rm -rf "$tree/packages/_CPack_Packages"
tar --extract --file "$tree/packages/ambi-$backend"-*.tar.gz
expect 0 "" diff --recursive --no-dereference "ambi-$backend"-* "$prefix"

# Into a root of its own, with one .deb of each other back end from the neighbouring trees. dpkg refuses two
# packages that hold the same file.
debs=("$tree"/packages/*.deb)
for other in cpu cuda hip; do
    found=("$tree"/../*/packages/"ambi-$other"_*.deb)
    [[ $other == "$backend" || ! -e ${found[0]} ]] || debs+=("${found[0]}")
done
mkdir -p root/var/lib/dpkg
expect 0 "Setting up ambi-$backend" env PATH="$PATH:/usr/sbin:/sbin" dpkg --root="$scratch/root" --log=/dev/null \
    --force-depends,not-root --install "${debs[@]}"
expect 0 "" diff --recursive --no-dereference "root/opt/ambi-$backend" "$prefix"
expect 1 "" grep -v "^\./\(opt/\(ambi-$backend/.*\)\?\)\?$" <(dpkg-deb --fsys-tarfile "${debs[0]}" | tar --list)
expect 0 "libglib2.0-0" dpkg-deb --field "${debs[0]}" Depends
