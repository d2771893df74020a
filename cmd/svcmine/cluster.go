package main

type clusterCmd struct{}
