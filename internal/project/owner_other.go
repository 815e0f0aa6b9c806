//go:build !unix

package project

import "os"

func keepOwner(string, os.FileInfo) {}
