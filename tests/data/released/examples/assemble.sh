#!/bin/bash
#$ -N assemble
#$ -cwd
#$ -pe smp 16
#$ -l h_vmem=256G,h_rt=12:00:00
echo "assembling on $NSLOTS cores"
