#!/bin/bash
#$ -N count -cwd -j y
#$ -t 1-3 -hold_jid split
#$ -pe smp 4 -l h_vmem=2G,h_rt=2:00:00
sort --parallel="$NSLOTS" "part$SGE_TASK_ID" | uniq -c > "counts$SGE_TASK_ID"
