package cli

import (
	"net"
	"net/netip"

	"github.com/yamend/yamend/ui/internal/paths"
)

// thisMachine is the one that yamend runs on.
type thisMachine struct{ paths.Disk }

// Addresses implements model.Machine. It asks the kernel, and sends nothing.
func (thisMachine) Addresses() ([]netip.Addr, error) {
	assigned, err := net.InterfaceAddrs()
	var addresses []netip.Addr
	for _, each := range assigned {
		prefix, err := netip.ParsePrefix(each.String())
		if err == nil {
			addresses = append(addresses, prefix.Addr())
		}
	}
	return addresses, err
}
