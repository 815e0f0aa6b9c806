//go:build !unix

package project

import "os"

func keepOwner(*os.File, os.FileInfo) {}
