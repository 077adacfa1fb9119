package controller

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	backupv1 "apigen.dev/apigen/out/go/backup/v1"
)

// VolumeLabel lets users select the Backups of a volume.
const VolumeLabel = "backup.example.com/volume"

// The types of conditions.
const (
	// Ready says whether runs are being scheduled.
	Ready = "Ready"
	// Copied says whether the last run succeeded.
	Copied = "Copied"
)

// A CopyFunc makes one copy. Its context ends at the Backup's timeout.
type CopyFunc func(context.Context, *backupv1.Backup) error

type reconciler struct {
	client     client.Client
	events     events.EventRecorder
	copyVolume CopyFunc
}

// Reconcile makes a copy if one is due, and comes back for the next.
func (r *reconciler) Reconcile(ctx context.Context, backup *backupv1.Backup) (reconcile.Result, error) {
	// An object that was stored under an older CRD decodes, but may not be valid any more.
	if invalid := backup.Validate().ToAggregate(); invalid != nil {
		return reconcile.Result{}, r.refuse(ctx, backup, invalid)
	}
	if err := r.label(ctx, backup); err != nil {
		return reconcile.Result{}, err
	}
	if backup.Spec.GetSuspend() {
		return reconcile.Result{}, r.report(ctx, backup, Ready, metav1.ConditionFalse, "Suspended", "")
	}
	if err := r.report(ctx, backup, Ready, metav1.ConditionTrue, "Scheduled", "Runs every "+string(backup.Spec.Interval)); err != nil {
		return reconcile.Result{}, err
	}
	if untilDue(backup) <= 0 {
		if err := r.run(ctx, backup); err != nil {
			return reconcile.Result{}, err
		}
	}
	return reconcile.Result{RequeueAfter: max(untilDue(backup), time.Millisecond)}, nil
}

func untilDue(backup *backupv1.Backup) time.Duration {
	if backup.Status.LastRunTime == nil {
		return 0
	}
	return time.Until(backup.Status.LastRunTime.Add(backup.Spec.Interval.Duration()))
}

// refuse tells the owner of an invalid Backup. Only a change to the Backup can help, so it asks for no retry.
func (r *reconciler) refuse(ctx context.Context, backup *backupv1.Backup, invalid error) error {
	r.events.Eventf(backup, nil, corev1.EventTypeWarning, "Invalid", "Validate", "%.250s", invalid)
	err := r.report(ctx, backup, Ready, metav1.ConditionFalse, "Invalid", invalid.Error())
	if apierrors.IsInvalid(err) {
		// Before 1.33, Kubernetes refuses even the status of an object that breaks a CEL rule. The event must do.
		return reconcile.TerminalError(err)
	}
	return err
}

func (r *reconciler) label(ctx context.Context, backup *backupv1.Backup) error {
	if backup.Labels[VolumeLabel] == string(backup.Spec.Volume) {
		return nil
	}
	metav1.SetMetaDataLabel(&backup.ObjectMeta, VolumeLabel, string(backup.Spec.Volume))
	return r.client.Update(ctx, backup)
}

func (r *reconciler) run(ctx context.Context, backup *backupv1.Backup) error {
	// This fails if the cache is behind, so no run is made twice.
	backup.Status.LastRunTime = new(metav1.Now())
	if err := r.client.Status().Update(ctx, backup); err != nil {
		return err
	}

	limited, cancel := context.WithTimeout(ctx, backup.Spec.GetTimeout().Duration())
	defer cancel()
	status, reason, message := metav1.ConditionTrue, "Succeeded", ""
	if err := r.copyVolume(limited, backup.DeepCopy()); err != nil {
		status, reason, message = metav1.ConditionFalse, "Failed", err.Error()
	}

	// A patch, since the Backup may have been edited in the meantime.
	before := backup.DeepCopy()
	backup.Status.Runs = new(backup.Status.GetRuns() + 1)
	setCondition(backup, Copied, status, reason, message)
	return r.client.Status().Patch(ctx, backup, client.MergeFrom(before))
}

// report writes a condition, unless the Backup has it already.
func (r *reconciler) report(ctx context.Context, backup *backupv1.Backup, kind string, status metav1.ConditionStatus, reason, message string) error {
	if !setCondition(backup, kind, status, reason, message) {
		return nil
	}
	return r.client.Status().Update(ctx, backup)
}

func setCondition(backup *backupv1.Backup, kind string, status metav1.ConditionStatus, reason, message string) (changed bool) {
	return meta.SetStatusCondition(&backup.Status.Conditions, metav1.Condition{
		Type: kind, Status: status, Reason: reason, Message: message, ObservedGeneration: backup.Generation,
	})
}
