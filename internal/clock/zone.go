package clock

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // for machines that have no zone files
)

//go:generate sh -c "unzip -Z1 \"$(go env GOROOT)/lib/time/zoneinfo.zip\" | grep -vx Factory | LC_ALL=C sort > zones.txt"
//go:embed zones.txt
var zoneList string

var zones struct {
	sync.Mutex
	names  []string
	loaded map[string]*time.Location
}

// ZoneNames returns the IANA names, sorted. The list is read-only.
func ZoneNames() []string {
	zones.Lock()
	defer zones.Unlock()
	if zones.names == nil {
		zones.names, zones.loaded = strings.Fields(zoneList), map[string]*time.Location{}
	}
	return zones.names
}

// IsZone reports, without I/O, whether name is an IANA name. A list decides, since what
// the machine would load varies: "Local", "posix/UTC", or "utc" on a disk that ignores case.
func IsZone(name string) bool {
	_, found := slices.BinarySearch(ZoneNames(), name)
	return found
}

// Zone returns the time zone of that IANA name, or nil.
func Zone(name string) *time.Location {
	if !IsZone(name) {
		return nil
	}
	zones.Lock()
	defer zones.Unlock()
	if zones.loaded[name] == nil {
		zones.loaded[name], _ = time.LoadLocation(name)
	}
	return zones.loaded[name]
}
