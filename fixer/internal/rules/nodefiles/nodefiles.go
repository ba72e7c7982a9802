// Package nodefiles holds the rules on the files that a node's programs read from the disk, where a table of
// constraints cannot say what is wrong: an encryption configuration, a scheduler's plugins, a kubeconfig.
package nodefiles
