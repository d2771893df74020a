package main

type evolutionCmd struct{}
