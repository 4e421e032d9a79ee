#!/bin/bash
#$ -N merge -cwd -j y
#$ -hold_jid count
#$ -l h_vmem=12G -m be
cat counts? > total
