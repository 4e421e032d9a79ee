#!/bin/bash
#$ -cwd
#$ -pe smp 16
#$ -l h_vmem=64G, h_rt=12:00:00
#$ -l h=!node05
#$ -l h=!node06
#$ -o align.${JOB_ID}.log
./align --threads "$NSLOTS" reads.fq
