apiVersion: v2
name: alerter
version: 0.1.0
