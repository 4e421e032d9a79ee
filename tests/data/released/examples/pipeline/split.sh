#!/bin/bash
#$ -N split -cwd -j y
#$ -l h_rt=0:30:00
seq 3000 | split -l 1000 --numeric-suffixes=1 -a 1 - part
